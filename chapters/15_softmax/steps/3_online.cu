// Finds the largest value and the total in one pass. When the largest grows, the total is
// corrected.
#include "reduce.h"
#include "steps.h"

namespace {

constexpr int threads = 256;

__global__ void online(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  out += size_t(blockIdx.x) * cols;
  BlockTeam team;

  float own_largest = Max::nothing;
  float own_total = 0;
  for (unsigned col = threadIdx.x; col < cols; col += threads) {
    const float value = in[col];
    const float larger = fmaxf(own_largest, value);
    own_total = own_total * expf(own_largest - larger) + expf(value - larger);
    own_largest = larger;
  }
  const float largest = team.reduce(own_largest, Max());
  const float total = team.reduce(own_total * expf(own_largest - largest), Sum());

  const float scale = total == 0 ? 0 : 1 / total;
  for (unsigned col = threadIdx.x; col < cols; col += threads)
    out[col] = expf(in[col] - largest) * scale;
}

}  // namespace

void softmax_online(const float* in, float* out, int rows, int cols) {
  online<<<rows, threads>>>(in, out, cols);
}
