// Takes the row's largest value from them all first, so that no power is above 1.
#include "reduce.h"
#include "steps.h"

namespace {

constexpr int threads = 256;

__global__ void three_passes(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  out += size_t(blockIdx.x) * cols;
  BlockTeam team;

  float largest = Max::nothing;
  for (unsigned col = threadIdx.x; col < cols; col += threads) largest = fmaxf(largest, in[col]);
  largest = team.reduce(largest, Max());

  float total = 0;
  for (unsigned col = threadIdx.x; col < cols; col += threads) total += expf(in[col] - largest);
  total = team.reduce(total, Sum());

  const float scale = total == 0 ? 0 : 1 / total;
  for (unsigned col = threadIdx.x; col < cols; col += threads)
    out[col] = expf(in[col] - largest) * scale;
}

}  // namespace

void softmax_three_passes(const float* in, float* out, int rows, int cols) {
  three_passes<<<rows, threads>>>(in, out, cols);
}
