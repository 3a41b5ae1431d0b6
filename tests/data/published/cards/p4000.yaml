warpbook_card_format: 1
title: NVIDIA Quadro P4000
origin: published
source: NVIDIA's specifications, not checked against a copy of them. DRAM is taken as 0.85 of 243 GB/s on paper.
capability: 6.1
multiprocessors: 14
clock_mhz: 1480
l2_mib: 2
l2_parts: 1
dram_gb_per_second: 207
warps: 64
blocks: 32
shared_kib: 96
fp32_results: 128
fp64_results: 4
special_results: 32
