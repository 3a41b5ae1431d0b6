warpbook_card_format: 1
title: NVIDIA L4
origin: published
source: >-
  NVIDIA's CUDA guides and its L4 Tensor Core GPU data sheet (2023), owners' deviceQuery logs on GitHub, and
  te42kyfo/gpu-benches (2024).
capability: 8.9

multiprocessors: 58  # deviceQuery logs
clock_mhz: 2040  # deviceQuery logs; the boost clock of a 72 W card whose base clock is 795
l2_mib: 48  # deviceQuery logs
l2_parts: 1
dram_gb_per_second: 270  # not measured: 0.9 of the data sheet's 300

warps: 48  # CUDA guides
blocks: 24  # CUDA guides
shared_kib: 100  # CUDA guides

fp32_results: 128  # CUDA guides
fp64_results: 2  # CUDA guides
fp16_results: 128  # CUDA guides
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 1024  # data sheet: half of 242 TFLOPS with sparsity

l1_clocks: 36  # gpu-benches, gpu-latency, on an L40, which has the same SM
