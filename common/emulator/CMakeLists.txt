warpbook_add_library(warpbook_protocol SOURCES protocol/socket.cpp LINKS warpbook_cuda_headers)

# The emulated GPU. Each folder is one piece for the compiler.
set(device_sources "")
foreach(folder ptx decode instructions machine checks estimate device)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  list(APPEND device_sources ${sources})
endforeach()
warpbook_add_library(warpbook_device
  SOURCES ${device_sources}
  LINKS warpbook_cuda warpbook_number warpbook_protocol warpbook_report warpbook::cblas Threads::Threads)
set_target_properties(warpbook_device PROPERTIES UNITY_BUILD_MODE GROUP)
# It is optimised whatever the build type. Arithmetic must be just as written.
target_compile_options(warpbook_device PRIVATE -O2 -ftree-vectorize -ffp-contract=off -fno-trapping-math -fno-math-errno)
target_compile_options(warpbook_device PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:-fpeel-loops;-fno-tree-loop-distribute-patterns>")  # Keeps rows in registers.
target_compile_definitions(warpbook_device PRIVATE WARPBOOK_ADDR2LINE="${CMAKE_ADDR2LINE}")

# CUDA's runtime API, and a little of cuBLAS.
file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
list(FILTER sources EXCLUDE REGEX "/clocks\\.cpp$")
warpbook_add_library(warpbook_runtime UNOPTIMISED SOURCES ${sources} LINKS warpbook_cuda warpbook_cuda_headers)
set_source_files_properties(runtime/cufft.cpp PROPERTIES COMPILE_OPTIONS -O2)  # It alone runs hot.
warpbook_add_library(warpbook_clocks UNOPTIMISED SOURCES runtime/clocks.cpp LINKS warpbook_runtime)

# A program links the runtime with a device of its own, or, if it is judged, with the way to the judge's.
add_library(warpbook_emulator INTERFACE)
target_link_libraries(warpbook_emulator INTERFACE warpbook_runtime warpbook_device)
warpbook_add_library(warpbook_guest UNOPTIMISED SOURCES absent.cpp protocol/judges_device.cpp LINKS warpbook_protocol)
set_target_properties(warpbook_guest PROPERTIES UNITY_BUILD OFF)
