warpbook_card_format: 1
title: NVIDIA V100 SXM2
origin: published
source: >-
  NVIDIA's CUDA guides and its Tesla V100 GPU Architecture whitepaper (2017). Measurements are from
  te42kyfo/gpu-benches (2024), on the PCIe card, and the microbenchmark log of accel-sim/accel-sim-framework
  (2022), on a TITAN V; both cards have the same chip.
capability: 7.0

multiprocessors: 80  # whitepaper
clock_mhz: 1530  # whitepaper
l2_mib: 6  # whitepaper
l2_parts: 1
dram_gb_per_second: 802  # gpu-benches, gpu-stream's scale kernel; 900 on paper

warps: 64  # CUDA guides
blocks: 32  # CUDA guides
shared_kib: 96  # CUDA guides

fp32_results: 64  # CUDA guides
fp64_results: 32  # CUDA guides
fp16_results: 128  # CUDA guides
integer_results: 64  # CUDA guides
special_results: 16  # CUDA guides
tensor_operations: 1024  # whitepaper: 125 TFLOPS
l2_load_bytes: 22  # gpu-benches, gpu-cache: 2430 GB/s at 1380 MHz

fp32_clocks: 4  # Accel-Sim
fp64_clocks: 8  # Accel-Sim and gpu-benches, cuda-incore
special_clocks: 21  # Accel-Sim, the fast square root
shared_clocks: 27  # Accel-Sim
l1_clocks: 30  # gpu-benches, gpu-latency
l2_clocks: 215  # gpu-benches, gpu-latency
dram_clocks: 430  # gpu-benches, gpu-latency
