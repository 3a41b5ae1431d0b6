// Exercise 1.5: Challenge: split an image into its channels.
//
// A camera gives pixels[row][col][channel], with the channels of a pixel side by side. A neural
// network wants planes[channel][row][col]. Convert the one to the other, for any three extents.
//
// Budget: stores at least 95% efficient, and loads at least 30%. Write about twelve lines.

__global__ void planes_kernel(const float* pixels, float* planes, int channels, int rows,
                              int cols) {
  // Find this thread's channel, row and column, and copy its element if there is one.
}

void to_planes(const float* pixels, float* planes, int channels, int rows, int cols) {
  planes_kernel<<<1, 1>>>(pixels, planes, channels, rows, cols);
}
