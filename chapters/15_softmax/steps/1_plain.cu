// The formula as it is written, with a block for each row. It overflows on any value above 88.7.
#include "reduce.h"
#include "steps.h"

namespace {

constexpr int threads = 256;

__global__ void plain(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  out += size_t(blockIdx.x) * cols;
  BlockTeam team;

  float total = 0;
  for (unsigned col = threadIdx.x; col < cols; col += threads) total += expf(in[col]);
  total = team.reduce(total, Sum());

  for (unsigned col = threadIdx.x; col < cols; col += threads) out[col] = expf(in[col]) / total;
}

}  // namespace

void softmax_plain(const float* in, float* out, int rows, int cols) {
  plain<<<rows, threads>>>(in, out, cols);
}
