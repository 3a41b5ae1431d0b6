warpbook_card_format: 1
title: NVIDIA T4
origin: published
source: >-
  NVIDIA's CUDA guides, the T4's specifications as listed by fpsbench.com, and a bandwidthTest log in
  router-gao/cuda-demo on GitHub. Latencies inside the SM were measured on cards with the same SM, by
  Newtyyyyy/gpu-benches-baseliner and sjfeng1999/gpu-arch-microbenchmark on GitHub.
capability: 7.5

multiprocessors: 40  # fpsbench.com
clock_mhz: 1590  # fpsbench.com; the boost clock of a 70 W card whose base clock is 585
l2_mib: 4  # fpsbench.com
l2_parts: 1
dram_gb_per_second: 240  # cuda-demo: a 32 MB device copy reaches 239.6, of 320 on paper

warps: 32  # CUDA guides
blocks: 16  # CUDA guides
shared_kib: 64  # CUDA guides

fp32_results: 64  # CUDA guides
fp64_results: 2  # CUDA guides
fp16_results: 128  # CUDA guides
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 1024  # fpsbench.com: 65 TFLOPS

fp32_clocks: 4  # gpu-benches-baseliner, on an RTX 2080 Ti
fp64_clocks: 48  # gpu-benches-baseliner, on an RTX 2080 Ti
shared_clocks: 23  # gpu-arch-microbenchmark, on an RTX 2070
l1_clocks: 32  # gpu-arch-microbenchmark, on an RTX 2070
