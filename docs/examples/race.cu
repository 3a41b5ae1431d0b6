#include <cuda_runtime.h>

constexpr int T = 32;

__global__ void via_shared(const float* in, float* out, int rows, int cols) {
    __shared__ float buf[T][T + 1];
    int r0 = blockIdx.y * T, c0 = blockIdx.x * T;
    int lane = threadIdx.x;

    for (int i = threadIdx.y; i < T; i += blockDim.y)
        if (r0 + i < rows && c0 + lane < cols)
            buf[i][lane] = in[(r0 + i) * cols + c0 + lane];

    for (int i = threadIdx.y; i < T; i += blockDim.y)
        if (c0 + i < cols && r0 + lane < rows)
            out[(c0 + i) * rows + r0 + lane] = buf[lane][i];
}

void transpose(const float* in, float* out, int rows, int cols) {
    dim3 grid((cols + T - 1) / T, (rows + T - 1) / T);
    via_shared<<<grid, dim3(T, 8)>>>(in, out, rows, cols);
}
