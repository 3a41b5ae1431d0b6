warpbook_add_chapter(
  SOURCES ../03_matmul_grid/steps/2_lanes_on_columns.cu ../03_matmul_grid/steps/3_tiled.cu
          ../04_fp64_ratio/rates.cu ../04_fp64_ratio/steps/1_chains.cu
  GPU_LINKS warpbook_kernel_spy)
