warpbook_add_library(warpbook_timing UNOPTIMISED
  SOURCES benchmarks.cpp recording.cpp
  LINKS warpbook_cuda benchmark::benchmark nlohmann_json::nlohmann_json)
target_compile_definitions(warpbook_timing PRIVATE WARPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
