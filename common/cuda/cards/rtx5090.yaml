warpbook_card_format: 1
title: NVIDIA GeForce RTX 5090
origin: published
source: >-
  NVIDIA's CUDA guides and its RTX Blackwell GPU Architecture whitepaper (2025). Measurements are from
  markdewing/AI_kernels (2026) and a p2pBandwidthLatencyTest log in issue 9 of
  aikitoria/open-gpu-kernel-modules on GitHub.
capability: 12.0

multiprocessors: 170  # whitepaper
clock_mhz: 2407  # whitepaper
l2_mib: 96  # whitepaper
l2_parts: 1
dram_gb_per_second: 1530  # the log: copies within one card reach 1520 to 1553; 1792 on paper

warps: 48  # CUDA guides
blocks: 24  # CUDA guides
shared_kib: 100  # CUDA guides

fp32_results: 128  # CUDA guides
fp64_results: 2  # CUDA guides
fp16_results: 128  # CUDA guides
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 512  # whitepaper: 209.5 TFLOPS

l1_clocks: 44  # AI_kernels, latency
l2_clocks: 360  # AI_kernels, latency
dram_clocks: 936  # AI_kernels, latency
