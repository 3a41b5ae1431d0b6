warpbook_card_format: 1
title: NVIDIA GeForce RTX 4090
origin: published
source: >-
  NVIDIA's CUDA guides and its Ada GPU Architecture whitepaper (2022). Measurements are from xytpai/nvbench
  (2023), smallscientist1/cuda_microbenchmark and markdewing/AI_kernels (2026) on GitHub.
capability: 8.9

multiprocessors: 128  # whitepaper
clock_mhz: 2520  # whitepaper
l2_mib: 72  # whitepaper
l2_parts: 1
dram_gb_per_second: 920  # nvbench: a kernel that copies 1 GiB; 1008 on paper

warps: 48  # CUDA guides
blocks: 24  # CUDA guides
shared_kib: 100  # CUDA guides

fp32_results: 128  # CUDA guides
fp64_results: 2  # CUDA guides
fp16_results: 128  # CUDA guides
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 512  # whitepaper: 165.2 TFLOPS
l2_load_bytes: 15.2  # cuda_microbenchmark: 1946 bytes a clock over all SMs, with cp.async

l1_clocks: 40  # AI_kernels, latency
l2_clocks: 296  # AI_kernels, latency
dram_clocks: 636  # AI_kernels, latency
