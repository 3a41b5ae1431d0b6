warpbook_add_chapter(
  SOURCES ../03_matmul_grid/steps/3_tiled.cu ../05_cublas/steps/1_row_major.cu
          ../04_fp64_ratio/rates.cu ../04_fp64_ratio/steps/1_chains.cu ../../common/chapter/footprint.cpp
  GPU_LINKS warpbook_kernel_spy)
