// Our own kernels for jobs whose times others have published, at their sizes and block shapes.
#include <cuda_runtime.h>

constexpr int side = 10000;

__device__ int across() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int down() { return blockIdx.y * blockDim.y + threadIdx.y; }

template <class T>
__global__ void add(const T* x, const T* y, T* sum) { sum[across()] = x[across()] + y[across()]; }

// A tenth of the published kernel's turns.
template <class T>
__global__ void roots(T* values, T root) {
  T value = values[across()];
  while (sqrt(value) < root) value += 1;
  values[across()] = value;
}

template <class T, bool reads_rows, bool writes_rows>
__global__ void move(const T* in, T* out) {
  if (across() >= side || down() >= side) return;
  const int along = down() * side + across(), turned = across() * side + down();
  out[writes_rows ? along : turned] = in[reads_rows ? along : turned];
}

template <class T, int size, int padding>
__global__ void tiled(const T* in, T* out, int n) {
  __shared__ T tile[size][size + padding];
  if (across() < n && down() < n) tile[threadIdx.y][threadIdx.x] = in[down() * n + across()];
  __syncthreads();
  const int row = blockIdx.x * size + threadIdx.y, col = blockIdx.y * size + threadIdx.x;
  if (row < n && col < n) out[row * n + col] = tile[threadIdx.x][threadIdx.y];
}

__global__ void multiply_adds(float* values) {
  float value = values[across()];
  for (int turn = 0; turn < 4096; ++turn) value = value * value + 0.1f;
  values[across()] = value;
}

template <class T>
void run_all() {
  T* arrays[3];
  for (T*& array : arrays) {
    cudaMalloc(&array, sizeof(T) * side * side);
    cudaMemset(array, 0, sizeof(T) * side * side);
  }
  const auto [x, y, z] = arrays;
  const dim3 grid(313, 313), block(32, 32);
  add<<<side * side / 128, 128>>>(x, y, z);
  roots<<<7813, 128>>>(z, T(31.6228));
  move<T, true, true><<<grid, block>>>(x, y);
  move<T, true, false><<<grid, block>>>(x, y);
  move<T, false, true><<<grid, block>>>(x, y);
  tiled<T, 32, 0><<<grid, block>>>(x, y, side);
  tiled<T, 32, 1><<<grid, block>>>(x, y, side);
  if constexpr (sizeof(T) == sizeof(float)) {
    tiled<T, 16, 0><<<dim3(128, 128), dim3(16, 16)>>>(x, y, 2048);
    multiply_adds<<<46 * 24, 256>>>(x);
  }
  for (T* array : arrays) cudaFree(array);
}

int main() {
  run_all<float>();
  run_all<double>();
}
