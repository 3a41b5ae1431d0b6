// Exercise 1.3: Write a 2-D kernel and its launch.
//
// Add a vector to every row of a row-major matrix: out[row][col] = in[row][col] + bias[col].
//
// Budget: loads and stores at least 95% efficient. Write about eight lines.

__global__ void bias_kernel(const float* in, const float* bias, float* out, int rows, int cols) {
  // Find this thread's row and column, and do its cell if there is one.
}

void add_bias(const float* in, const float* bias, float* out, int rows, int cols) {
  // Choose a block, and a grid that covers the matrix.
  bias_kernel<<<1, 1>>>(in, bias, out, rows, cols);
}
