#include <warpbook/ptx.h>

#include "../fragments.h"

namespace {

__global__ void mma_fragments(float* seen) {
  __shared__ __align__(16) __half numbers[16][16];
  __shared__ __align__(16) __half identity[16][16];
  const int lane = threadIdx.x;
  for (int cell = lane; cell < 256; cell += 32) {
    numbers[cell / 16][cell % 16] = __float2half(cell);
    identity[cell / 16][cell % 16] = __float2half(cell / 16 == cell % 16 ? 1 : 0);
  }
  __syncwarp();

  unsigned a[4];
  unsigned b[4];
  unsigned ones[4];
  ptx::load_matrices(a, &numbers[lane % 16][lane / 16 * 8]);
  ptx::load_matrices(b, &numbers[lane / 16 * 8 + lane % 8][lane / 8 % 2 * 8]);
  ptx::load_matrices(ones, &identity[lane / 16 * 8 + lane % 8][lane / 8 % 2 * 8]);
  // a times the identity puts each number into the sum of the same row and column.
  float sums[2][4] = {};
  ptx::multiply_16x8x16<__half>(sums[0], a, ones[0], ones[1]);
  ptx::multiply_16x8x16<__half>(sums[1], a, ones[2], ones[3]);

  for (int element = 0; element < numbers_per_lane; ++element) {
    float* const own = &seen[lane * numbers_per_lane + element];
    own[0] = __ushort_as_half(a[element / 2] >> element % 2 * 16);
    own[256] = __ushort_as_half(b[element / 2] >> element % 2 * 16);
    own[512] = sums[element / 4][element % 4];
  }
}

}  // namespace

void read_mma_fragments(float* seen) { mma_fragments<<<1, 32>>>(seen); }
