warpbook_card_format: 1
title: NVIDIA GeForce RTX 2080 Ti
origin: published
source: NVIDIA's specifications, not checked against a copy of them. DRAM is taken as 0.85 of 616 GB/s on paper.
capability: 7.5
multiprocessors: 68
clock_mhz: 1545
l2_mib: 5.5
l2_parts: 1
dram_gb_per_second: 524
warps: 32
blocks: 16
shared_kib: 64
fp32_results: 64
fp64_results: 2
special_results: 16
