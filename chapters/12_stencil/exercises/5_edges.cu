// Exercise 12.5: Challenge: find a picture's edges.
//
// Sobel's filter measures two slopes in the 3 x 3 window round each pixel, with these weights:
//
//     across:  -1  0  1      down:  -1 -2 -1
//              -2  0  2              0  0  0
//              -1  0  1              1  2  1
//
// Set each output to fabsf(across) + fabsf(down). Beyond the image's edge, the nearest pixel stands
// in. An image may have up to 100,000 rows or columns.
//
// Budget: for 256 x 384 pixels, 7,680 global load requests and 15,360 wavefronts of shared loads.
// That is 2.5 and 5 for each 32 outputs, and a request counts however few lanes take part. No warp
// may load more than 400 sectors. Write about thirty lines.

__global__ void edges(const float* in, float* out, int rows, int cols) {}

void find_edges(const float* in, float* out, int rows, int cols) {
  edges<<<1, 1>>>(in, out, rows, cols);
}
