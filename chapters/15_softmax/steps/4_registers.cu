// Step 2, but the row is read once, and stays in registers.
#include "reduce.h"
#include "steps.h"

namespace {

constexpr int threads = 256;
constexpr int thread_values = 16;

__global__ void registers(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  out += size_t(blockIdx.x) * cols;
  BlockTeam team;

  float values[thread_values];
  float largest = Max::nothing;
#pragma unroll
  for (int turn = 0; turn < thread_values; ++turn) {
    const int col = turn * threads + threadIdx.x;
    values[turn] = col < cols ? in[col] : -INFINITY;
  }
#pragma unroll
  for (const float value : values) largest = fmaxf(largest, value);
  largest = team.reduce(largest, Max());

  float total = 0;
#pragma unroll
  for (float& value : values) {
    value = expf(value - largest);
    total += value;
  }
  total = team.reduce(total, Sum());

  const float scale = total == 0 ? 0 : 1 / total;
#pragma unroll
  for (int turn = 0; turn < thread_values; ++turn) {
    const int col = turn * threads + threadIdx.x;
    if (col < cols) out[col] = values[turn] * scale;
  }
}

}  // namespace

void softmax_registers(const float* in, float* out, int rows, int cols) {
  if (cols > threads * thread_values) return softmax_online(in, out, rows, cols);
  registers<<<rows, threads>>>(in, out, cols);
}
