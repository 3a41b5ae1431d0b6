// Each block of a cluster reads its neighbour's shared memory. The argument names one mistake to
// make. Each is marked on a line that its fault must point at.
#include <cooperative_groups.h>

#include <cstdio>
#include <cstring>

enum Mistake { none, block_barrier_only, early_exit, early_start, one_stays_away, no_such_block, ragged_grid, lone_block };
const char* const names[] = {"none", "block_barrier_only", "early_exit", "early_start", "one_stays_away", "no_such_block", "ragged_grid", "lone_block"};

__global__ void __cluster_dims__(2, 2, 1) pass_round(int* out, Mistake mistake) {
  __shared__ int values[32];
  const auto cluster = cooperative_groups::this_cluster();
  const unsigned next = mistake == no_such_block ? 4 : (cluster.block_rank() + 1) % cluster.num_blocks();
  int* const others = cluster.map_shared_rank(values, next);
  if (mistake == early_start) others[threadIdx.x] = 0;  // early_start
  cluster.sync();
  values[threadIdx.x] = 10 * blockIdx.y + blockIdx.x;
  if (mistake == block_barrier_only) {
    __syncthreads();
  } else if (mistake == one_stays_away && cluster.block_rank() == 0) {
    cluster.barrier_wait();
  } else {
    cluster.sync();
  }
  out[(blockIdx.y * gridDim.x + blockIdx.x) * 32 + threadIdx.x] = others[threadIdx.x];  // block_barrier_only early_exit no_such_block
  if (mistake != early_exit) cluster.sync();
}

__global__ void send_to_self() {
  __shared__ unsigned long long barrier, slot;
  const unsigned landed = __cvta_generic_to_shared(&barrier), to = __cvta_generic_to_shared(&slot);
  asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(landed));
  asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.b32 [%0], 7, [%1];" ::"r"(to), "r"(landed));  // lone_block
}

int main(int, char** words) {
  int mistake = 0;
  while (strcmp(names[mistake], words[1]) != 0) ++mistake;
  if (mistake == lone_block) send_to_self<<<1, 1>>>();
  int* out;
  cudaMallocManaged(&out, 8 * 32 * sizeof(int));
  pass_round<<<dim3(mistake == ragged_grid ? 3 : 4, 2), 32>>>(out, Mistake(mistake));  // ragged_grid
  if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return 0;
  for (int block = 0; block < 8; ++block) printf("%d ", out[32 * block + 5]);
}
