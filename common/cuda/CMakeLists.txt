warpbook_add_library(warpbook_cuda UNOPTIMISED
  SOURCES advice.cpp monitor.cpp
  LINKS warpbook_base ${CMAKE_DL_LIBS})
