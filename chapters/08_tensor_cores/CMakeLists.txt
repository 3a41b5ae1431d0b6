warpbook_add_chapter(
  SOURCES ../05_cublas/steps/1_row_major.cu ../05_cublas/steps/2_any_precision.cu
          ../../common/chapter/footprint.cpp
  GPU_LINKS warpbook_kernel_spy)
