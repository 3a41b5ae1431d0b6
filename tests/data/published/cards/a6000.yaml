warpbook_card_format: 1
title: NVIDIA RTX A6000
origin: published
source: NVIDIA's specifications, not checked against a copy of them. DRAM is taken as 0.85 of 768 GB/s on paper.
capability: 8.6
multiprocessors: 84
clock_mhz: 1800
l2_mib: 6
l2_parts: 1
dram_gb_per_second: 653
warps: 48
blocks: 16
shared_kib: 100
fp32_results: 128
fp64_results: 2
special_results: 16
