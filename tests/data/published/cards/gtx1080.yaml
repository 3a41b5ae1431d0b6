warpbook_card_format: 1
title: NVIDIA GeForce GTX 1080
origin: published
source: NVIDIA's specifications, not checked against a copy of them. DRAM is taken as 0.85 of 320 GB/s on paper.
capability: 6.1
multiprocessors: 20
clock_mhz: 1733
l2_mib: 2
l2_parts: 1
dram_gb_per_second: 272
warps: 64
blocks: 32
shared_kib: 96
fp32_results: 128
fp64_results: 4
special_results: 32
