// Multiplies with wgmma from every layout that a descriptor can name, with the operands put there by
// TMA, and compares each product with the host's. It prints the same on an H100.
#include <cuda.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>

constexpr int size = 64;  // Of m, n and k.

__device__ unsigned address(const void* pointer) { return __cvta_generic_to_shared(pointer); }

#define SUMS(x) "+f"(sums[x]), "+f"(sums[x + 1]), "+f"(sums[x + 2]), "+f"(sums[x + 3])
#define ALL_SUMS SUMS(0), SUMS(4), SUMS(8), SUMS(12), SUMS(16), SUMS(20), SUMS(24), SUMS(28)
#define PRODUCT                                                                                   \
  "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, "  \
  "%10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, " \
  "%29, %30, %31}, "

// A box is `run` bytes of every row. With IsTransposed, the rows of both operands are steps along k.
template <int IsTransposed>
__global__ void multiply(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b,
                         float* c, int run) {
  __shared__ alignas(1024) __half a_tile[size * size];
  __shared__ alignas(1024) __half b_tile[size * size];
  __shared__ std::uint64_t landed;
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(address(&landed)));
    asm volatile("fence.proxy.async;");
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 16384;" ::"r"(address(&landed)));
    for (int operand = 0; operand < 2; ++operand) {
      for (int col = 0; col < size; col += run / 2) {
        asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1, {%2, 0}], [%3];" ::"r"(address((operand ? b_tile : a_tile) + col * size)),
                     "l"(operand ? &b : &a), "r"(col), "r"(address(&landed)) : "memory");
      }
    }
  }
  __syncthreads();
  asm volatile("{.reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], 0; @!p bra again;}"
               ::"r"(address(&landed)) : "memory");

  const auto descriptor = [&](const __half* tile, int step) {
    const int box = size * run, eight_rows = 8 * run;
    const int start = IsTransposed ? step * run : 2 * step / run * box + 2 * step % run;
    const bool swaps = IsTransposed && run == 16;
    const std::uint64_t leading = swaps ? eight_rows : box, stride = swaps ? box : eight_rows;
    const std::uint64_t mode = run == 16 ? 0 : run == 32 ? 3 : run == 64 ? 2 : 1;
    return (address(tile) + start) % (1 << 18) / 16 | leading / 16 << 16 | stride / 16 << 32 | mode << 62;
  };
  float sums[32] = {};
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
  for (int step = 0; step < size; step += 16) {
    asm volatile(PRODUCT "%32, %33, 1, 1, -1, %34, %34;" : ALL_SUMS
                 : "l"(descriptor(a_tile, step)), "l"(descriptor(b_tile, step)), "n"(IsTransposed));
  }
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" : ALL_SUMS::"memory");
  for (int index = 0; index < 32; ++index) {
    const int row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4 + index / 2 % 2 * 8;
    c[row * size + index / 4 * 8 + threadIdx.x % 4 * 2 + index % 2] = sums[index];
  }
}

// The matrices stop short of the boxes, in the middle of 16 bytes, so TMA must fill in zeros.
constexpr int rows = 59;
constexpr int cols = 61;

CUtensorMap map_of(__half* matrix, unsigned run) {
  const cuuint64_t extents[] = {cols, rows}, stride = 2 * size;
  const cuuint32_t box[] = {run / 2, size}, steps[] = {1, 1};
  CUtensorMap map;
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, matrix, extents, &stride, box, steps,
                         CU_TENSOR_MAP_INTERLEAVE_NONE, CUtensorMapSwizzle(__builtin_ctz(run / 16)),
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

int main() {
  __half* values;
  float* c;
  cudaMallocManaged(&values, 2 * size * size * sizeof(__half));
  cudaMallocManaged(&c, size * size * sizeof(float));
  for (unsigned index = 0; index < 2 * size * size; ++index) values[index] = int(index * 2654435761u >> 28) - 8;
  for (int is_transposed = 0; is_transposed < 2; ++is_transposed) {
    const auto at = [&](int operand, int line, int step) {
      const int row = is_transposed ? step : line, col = is_transposed ? line : step;
      return row < rows && col < cols ? float(values[(operand * size + row) * size + col]) : 0;
    };
    for (int run = 16; run <= 128; run *= 2) {
      (is_transposed ? multiply<1> : multiply<0>)<<<1, 128>>>(map_of(values, run), map_of(values + size * size, run), c, run);
      if (cudaDeviceSynchronize() != cudaSuccess) return 1;
      int right = 0;
      for (int cell = 0; cell < size * size; ++cell) {
        float sum = 0;
        for (int step = 0; step < size; ++step) sum -= at(0, cell / size, step) * at(1, cell % size, step);
        right += c[cell] == sum;
      }
      printf("%d ", right);
    }
  }
}
