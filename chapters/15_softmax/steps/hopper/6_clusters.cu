// A row that is too long for one block's registers is held by a cluster.
#include <bit>

#include "../norms.h"
#include "../softmax.h"
#include "../teams.h"
#include "ptx.h"

namespace {

// A work may have two reductions. Each has a barrier and slots of its own.
class ClusterTeam {
 public:
  static constexpr int loose_turns = 1;

  __device__ ClusterTeam() {
    if (threadIdx.x == 0) {
      for (int turn = 0; turn < reductions; ++turn) {
        ptx::set_up(inbox(turn).landed, 1);
        ptx::arrive_expecting(inbox(turn).landed, size() / warp_size * sizeof(float));
      }
      ptx::publish_barriers();
    }
    __syncwarp();
    __cluster_barrier_arrive_relaxed();  // The wait comes later, so the loads go on meanwhile.
  }

  __device__ static unsigned row() { return blockIdx.x / __clusterSizeInBlocks(); }
  __device__ static int rank() { return __clusterRelativeBlockRank() * blockDim.x + threadIdx.x; }
  __device__ static int size() { return __clusterSizeInBlocks() * blockDim.x; }

  // Each warp sends its value to every block. No block reads another's memory, so none need stay
  // for the others at the end.
  template <class Combine>
  __device__ float reduce(float value, Combine combine) {
    if (turn_ == 0) __cluster_barrier_wait();  // Every block has set up its barriers.
    auto& [of_warps, landed] = inbox(turn_++);
    const unsigned lane = threadIdx.x % warp_size;
    value = reduce_lanes(value, combine);
    if (lane < __clusterSizeInBlocks())
      ptx::send_to_block(of_warps[rank() / warp_size], value, landed, lane);
    ptx::wait(landed, 0);

    value = Combine::nothing;
    for (int warp = lane; warp < size() / warp_size; warp += warp_size)
      value = combine(value, of_warps[warp]);
    return reduce_lanes(value, combine);
  }

 private:
  static constexpr int reductions = 2;
  struct Inbox {
    float of_warps[most_cluster_threads / warp_size];
    ptx::Barrier landed;
  };

  __device__ static Inbox& inbox(int turn) {
    __shared__ Inbox inboxes[reductions];
    return inboxes[turn];
  }

  int turn_ = 0;
};

// While a cluster reduces, it loads nothing. So each block also asks for a piece of the matrix that
// a later one will want, 4 MiB further on.
template <class T>
__device__ void read_ahead(const T* in, Rows rows) {
  constexpr size_t lead = (4 << 20) / sizeof(uint4);
  const size_t runs = size_t(rows.count) * rows.cols / Run<T>::size;
  const unsigned piece = rows.cols / Run<T>::size / __clusterSizeInBlocks() + 1;
  const size_t first = size_t(blockIdx.x / __clusterSizeInBlocks()) * rows.cols / Run<T>::size +
                       __clusterRelativeBlockRank() * piece + lead;
  if (threadIdx.x == 0 && first + piece <= runs)
    ptx::prefetch(reinterpret_cast<const uint4*>(in) + first, piece);
}

template <class T, class Work>
__global__ void __launch_bounds__(most_threads, 1)
    hold_in_clusters(const T* in, Rows rows, Work work) {
  ClusterTeam team;
  const HeldRow<T, ClusterTeam, most_runs> row(team, in, rows);
  read_ahead(in, rows);
  work(row);
}

}  // namespace

template <class T, class Work>
void launch_in_clusters(const T* in, Rows rows, Work work, int threads) {
  const auto kernel = hold_in_clusters<T, Work>;
  // Four blocks fit on a multiprocessor, so some can load while the others wait. A cluster must
  // have two or more, or it may not use st.async.
  const unsigned blocks =
      std::clamp(std::bit_ceil<unsigned>(tiles_along(threads, most_threads / 4)), 2U, 16U);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);  // More than 8.

  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {blocks, 1, 1};
  const cudaLaunchConfig_t launch{rows.count * blocks,
                                  tiles_along(threads / warp_size, blocks) * unsigned{warp_size},
                                  0,
                                  rows.stream,
                                  &cluster,
                                  1};
  cudaLaunchKernelEx(&launch, kernel, in, rows, work);
}

template void launch_in_clusters(const float*, Rows, Softmax<float>, int);
template void launch_in_clusters(const Bf16*, Rows, Softmax<Bf16>, int);
template void launch_in_clusters(const float*, Rows, LayerNorm<float>, int);
template void launch_in_clusters(const Bf16*, Rows, LayerNorm<Bf16>, int);
template void launch_in_clusters(const float*, Rows, RmsNorm<float>, int);
template void launch_in_clusters(const Bf16*, Rows, RmsNorm<Bf16>, int);
template void launch_in_clusters(const float*, Rows, AddRmsNorm<float>, int);
template void launch_in_clusters(const Bf16*, Rows, AddRmsNorm<Bf16>, int);
