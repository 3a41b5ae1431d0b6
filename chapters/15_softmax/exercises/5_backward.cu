// Exercise 15.5: Challenge: softmax, backward.
//
// Training needs gradients, which say how the model's error changes with each value. Work out the
// gradient dx of a softmax's input, from its output y and that output's gradient dy. For each row:
//
//     dot = the sum of y[col] * dy[col]
//     dx[col] = y[col] * (dy[col] - dot)
//
// There may be up to 100,000 rows or columns. Rows of up to 4,096 must be read only once, and
// longer ones may be read twice.
//
// Budget: for 16 x 4,000 floats, 16,500 sectors loaded and 8,250 stored, in one launch. A block may
// have 1 KiB of shared memory, and a thread no local memory. No warp may load more than 300
// sectors. Write about forty lines.

__global__ void backward(const float* y, const float* dy, float* dx, int cols) {}

void softmax_backward(const float* y, const float* dy, float* dx, int rows, int cols) {
  backward<<<1, 1>>>(y, dy, dx, cols);
}
