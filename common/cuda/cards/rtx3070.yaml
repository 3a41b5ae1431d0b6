warpbook_card_format: 1
title: NVIDIA GeForce RTX 3070
origin: published
source: >-
  NVIDIA's CUDA guides and its Ampere GA102 GPU Architecture whitepaper (2020), owners' deviceQuery and
  bandwidthTest logs on GitHub, and RRZE-HPC/gpu-benches (2025).
capability: 8.6

multiprocessors: 46  # deviceQuery logs
clock_mhz: 1725  # deviceQuery logs
l2_mib: 4  # deviceQuery logs
l2_parts: 1
dram_gb_per_second: 389  # a bandwidthTest log: a 32 MB device copy; 448 on paper

warps: 48  # CUDA guides
blocks: 16  # CUDA guides
shared_kib: 100  # CUDA guides

fp32_results: 128  # CUDA guides
fp64_results: 2  # CUDA guides
fp16_results: 128  # CUDA guides; some editions give 256
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 512  # whitepaper: 40.6 TFLOPS

l1_clocks: 33  # gpu-benches, gpu-latency, on an A40, which has the same SM
