// A row that is too long for one block's registers is held by a cluster.
#include "../norms.h"
#include "../softmax.h"
#include "../teams.h"

namespace {

class ClusterTeam {
 public:
  // No block may write to another until that has started. This arrival says so, and the first
  // reduction waits for it, so the loads go on meanwhile.
  __device__ ClusterTeam() { __cluster_barrier_arrive_relaxed(); }

  __device__ unsigned row() const { return blockIdx.x / __clusterSizeInBlocks(); }
  __device__ int rank() const { return __clusterRelativeBlockRank() * blockDim.x + threadIdx.x; }
  __device__ int size() const { return __clusterSizeInBlocks() * blockDim.x; }

  // Each warp gives its value to every block. No block reads another's memory, so none need stay
  // for the others at the end.
  template <class Combine>
  __device__ float reduce(float value, Combine combine) {
    if (turn_ == 0) __cluster_barrier_wait();
    float* const of_warps = next_slots();
    const unsigned lane = threadIdx.x % warp_size;
    value = reduce_lanes(value, combine);
    if (lane < __clusterSizeInBlocks())
      *static_cast<float*>(__cluster_map_shared_rank(&of_warps[rank() / warp_size], lane)) = value;
    __cluster_barrier_arrive();
    __cluster_barrier_wait();  // Every warp of the cluster has given its value.

    value = Combine::nothing;
    for (int warp = lane; warp < size() / warp_size; warp += warp_size)
      value = combine(value, of_warps[warp]);
    return reduce_lanes(value, combine);
  }

 private:
  __device__ float* next_slots() {
    __shared__ float slots[2][most_cluster_threads / warp_size];
    return slots[turn_++ % 2];
  }

  int turn_ = 0;
};

}  // namespace

template <class T, class Work>
void launch_in_clusters(const T* in, Rows rows, Work work, int threads) {
  const auto kernel = hold_rows<ClusterTeam, thread_values / Run<T>::size, T, Work>;
  // Two blocks fit on a multiprocessor, so one can load while the other waits at its barrier.
  const unsigned blocks = tiles_along(threads, most_threads / 2);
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
