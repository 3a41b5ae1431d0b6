warpbook_add_library(warpbook_rewrite UNOPTIMISED
  SOURCES rewrite/kernels.cpp rewrite/launches.cpp rewrite/rewrite.cpp rewrite/tokens.cpp
          rewrite/unsupported.cpp rewrite/variables.cpp
  LINKS warpbook_base)

add_executable(warpbook-rewrite rewrite/main.cpp)
target_link_libraries(warpbook-rewrite PRIVATE warpbook_rewrite)
set_target_properties(warpbook-rewrite PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec)

warpbook_add_library(warpbook_report UNOPTIMISED
  SOURCES report/fault_text.cpp report/json.cpp report/line_advice.cpp report/report.cpp
  LINKS warpbook_base nlohmann_json::nlohmann_json)

# What runs for every access. It is optimised whatever the build type, and in one piece, so that
# the hooks can inline the checks.
set(hot_sources
  api/async_copies.cpp api/atomics.cpp api/synchronise.cpp checks/inspector.cpp runtime/hooks.cpp
  runtime/multiprocessor.cpp trace/request_cost.cpp trace/sites.cpp trace/warp_log.cpp)
set(api_sources
  api/allocation.cpp api/copies.cpp api/cublas.cpp api/device.cpp api/errors.cpp api/math.cpp
  api/operand.cpp api/streams.cpp api/tensor_cores.cpp)
set(cold_sources
  checks/control_faults.cpp checks/copy_faults.cpp checks/launch_faults.cpp checks/memory_faults.cpp
  memory/array.cpp memory/global_memory.cpp memory/shared_memory.cpp
  runtime/declarations.cpp runtime/device.cpp runtime/host_atomics.cpp runtime/journal.cpp
  runtime/launch.cpp runtime/signals.cpp runtime/type_hooks.cpp
  trace/image.cpp trace/source_lines.cpp)

warpbook_add_library(warpbook_emulator
  SOURCES ${hot_sources} ${api_sources} ${cold_sources}
  LINKS warpbook_number warpbook_report warpbook::context warpbook::cblas Threads::Threads)
set_target_properties(warpbook_emulator PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${hot_sources} PROPERTIES UNITY_GROUP hot)
set_source_files_properties(${api_sources} PROPERTIES UNITY_GROUP api)
set_source_files_properties(${cold_sources} PROPERTIES UNITY_GROUP cold)
# Not SYSTEM: conda and cluster modules put the real CUDA headers ahead of all system folders.
target_include_directories(warpbook_emulator BEFORE INTERFACE "${WARPBOOK_EMULATOR_INCLUDE}")
target_compile_options(warpbook_emulator PRIVATE -O2 -fno-omit-frame-pointer)
target_compile_definitions(warpbook_emulator PRIVATE WARPBOOK_ADDR2LINE="${CMAKE_ADDR2LINE}")
target_link_options(warpbook_emulator INTERFACE ${WARPBOOK_TRACE_LINK_FLAGS})
