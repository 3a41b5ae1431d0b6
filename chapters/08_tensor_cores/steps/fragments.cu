#include <cuda_fp16.h>
#include <mma.h>

#include "fragments.h"

namespace {

namespace wmma = nvcuda::wmma;

__global__ void wmma_fragments(float* seen) {
  __shared__ __align__(32) __half numbers[256];
  __shared__ __align__(32) float wide_numbers[256];
  for (int cell = threadIdx.x; cell < 256; cell += 32) numbers[cell] = wide_numbers[cell] = cell;
  __syncwarp();

  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::load_matrix_sync(a, numbers, 16);
  wmma::load_matrix_sync(b, numbers, 16);
  wmma::load_matrix_sync(sums, wide_numbers, 16, wmma::mem_row_major);
  for (int element = 0; element < numbers_per_lane; ++element) {
    float* const own = &seen[threadIdx.x * numbers_per_lane + element];
    own[0] = a.x[element];
    own[256] = b.x[element];
    own[512] = sums.x[element];
  }
}

}  // namespace

void read_wmma_fragments(float* seen) { wmma_fragments<<<1, 32>>>(seen); }
