#include <cuda_runtime.h>

__global__ void elementwise(const float* in, float* out, int rows, int cols) {
    size_t at = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (at >= (size_t)rows * cols) return;
    size_t r = at / cols, c = at % cols;
    float value = in[at];
    out[c * rows + r] = value;
}

void transpose(const float* in, float* out, int rows, int cols) {
    size_t count = (size_t)rows * cols;
    elementwise<<<(unsigned)((count + 255) / 256), 256>>>(in, out, rows, cols);
}
