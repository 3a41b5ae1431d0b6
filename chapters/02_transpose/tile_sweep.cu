#include "chapters/02_transpose/tile_sweep.h"

namespace {

// The tile is in dynamic shared memory. A static one that is too large would not even compile, and
// here the launch is meant to be refused.
template <int Size, int BlockRows, int Padding>
__global__ void any_tile(const float* in, float* out, int rows, int cols, int tiles_across) {
  extern __shared__ float tile[];
  const int top = blockIdx.x / tiles_across * Size;
  const int left = blockIdx.x % tiles_across * Size;
  const int x = threadIdx.x;

  for (int pass = 0; pass < Size / BlockRows; ++pass) {
    const int y = pass * BlockRows + threadIdx.y;
    if (top + y < rows && left + x < cols) {
      tile[y * (Size + Padding) + x] = in[size_t(top + y) * cols + left + x];
    }
  }
  __syncthreads();
  for (int pass = 0; pass < Size / BlockRows; ++pass) {
    const int y = pass * BlockRows + threadIdx.y;
    if (top + x < rows && left + y < cols) {
      out[size_t(left + y) * rows + top + x] = tile[x * (Size + Padding) + y];
    }
  }
}

template <int Size, int BlockRows, int Padding>
TileShape shape() {
  const auto transpose = [](const float* in, float* out, int rows, int cols) {
    const int tiles_across = (cols - 1) / Size + 1;
    const int tiles_down = (rows - 1) / Size + 1;
    const size_t shared_bytes = sizeof(float) * Size * (Size + Padding);
    any_tile<Size, BlockRows, Padding>
        <<<tiles_across * tiles_down, dim3(Size, BlockRows), shared_bytes>>>(in, out, rows, cols,
                                                                             tiles_across);
  };
  return {Size, BlockRows, Padding, transpose};
}

}  // namespace

std::vector<TileShape> tile_shapes() {
  return {shape<8, 8, 0>(),   shape<16, 16, 0>(),  shape<32, 32, 0>(), shape<32, 16, 0>(),
          shape<32, 8, 0>(),  shape<16, 16, 1>(),  shape<32, 32, 1>(), shape<32, 16, 1>(),
          shape<32, 8, 1>(),  shape<32, 4, 1>(),   shape<64, 8, 1>(),  shape<64, 64, 1>(),
          shape<256, 4, 1>(), shape<256, 256, 1>()};
}
