warpbook_card_format: 1
title: NVIDIA A100 SXM4 40GB
origin: published
source: >-
  NVIDIA's CUDA guides and its A100 Tensor Core GPU Architecture whitepaper (2020). Measurements are from
  te42kyfo/gpu-benches (2024) on GitHub.
capability: 8.0

multiprocessors: 108  # whitepaper
clock_mhz: 1410  # whitepaper
l2_mib: 40  # whitepaper; gpu-benches sees it slow down beyond one 20 MiB half
l2_parts: 2  # whitepaper
dram_gb_per_second: 1381  # gpu-benches, gpu-stream's scale kernel; 1555 on paper

warps: 64  # CUDA guides
blocks: 32  # CUDA guides
shared_kib: 164  # CUDA guides

fp32_results: 64  # CUDA guides
fp64_results: 32  # CUDA guides
fp16_results: 256  # CUDA guides
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 2048  # whitepaper: 312 TFLOPS
l2_load_bytes: 35  # gpu-benches, gpu-l2-cache: 5350 GB/s at 1410 MHz, on the 80 GB card

l1_clocks: 36  # gpu-benches, gpu-latency
l2_clocks: 213  # gpu-benches, gpu-latency
dram_clocks: 574  # gpu-benches, gpu-latency
