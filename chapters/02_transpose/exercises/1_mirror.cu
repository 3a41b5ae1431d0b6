// Exercise 2.1: Flip an image from left to right.
//
// Set out[row][col] = in[row][cols - 1 - col]. Before you start, predict: does reading a row
// backwards need shared memory to be coalesced?
//
// Budget: loads and stores at least 95% efficient. Write about eight lines.

__global__ void mirror_kernel(const float* in, float* out, int rows, int cols) {
  // Copy one cell.
}

void mirror(const float* in, float* out, int rows, int cols) {
  mirror_kernel<<<1, 1>>>(in, out, rows, cols);
}
