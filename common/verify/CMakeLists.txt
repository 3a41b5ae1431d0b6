warpbook_add_library(warpbook_verify
  SOURCES compare.cpp matmul.cpp matrix.cpp number.cpp outcome.cpp problem.cpp transpose.cpp
  LINKS warpbook_report warpbook::cblas)
# Each cell of a large matrix passes through several of these files.
set_target_properties(warpbook_verify PROPERTIES UNITY_BUILD ON)
