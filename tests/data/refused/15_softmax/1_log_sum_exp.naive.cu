// A warp takes a row.
__global__ void add_powers(const float* in, float* out, int cols) {
  in += size_t(blockIdx.x) * cols;
  double total = 0;
  for (int col = threadIdx.x; col < cols; col += 32) total += exp(double(in[col]));
  for (int distance = 16; distance > 0; distance /= 2) total += __shfl_xor_sync(0xffffffff, total, distance);
  if (threadIdx.x == 0) out[blockIdx.x] = log(total);
}

void log_sum_exp(const float* in, float* out, int rows, int cols) { add_powers<<<rows, 32>>>(in, out, cols); }
