foreach(folder base cuda report kernels emulator timing verify draw)
  warpbook_add_layer(${folder})
endforeach()

# The few files that call CUDA are compiled once for each back end. All the rest is compiled once.
set(backend_sources cuda/check.cpp cuda/device.cpp timing/stopwatch.cu verify/call.cpp
                    verify/room.cpp verify/workbench.cpp)

warpbook_add_library(warpbook_on_emulator UNOPTIMISED
  LINKS warpbook_verify warpbook_cuda warpbook_emulator)
warpbook_emulated_sources(warpbook_on_emulator ${backend_sources} cuda/kernel_spy_absent.cpp)

if(WARPBOOK_HAS_CUDA)
  warpbook_add_library(warpbook_on_gpu UNOPTIMISED
    SOURCES ${backend_sources} emulator/absent.cpp
    LINKS warpbook_verify warpbook_cuda CUDA::cudart_static CUDA::cublas)

  file(GLOB probes CONFIGURE_DEPENDS timing/probes/*.cu)
  add_executable(warpbook-card ${probes})
  target_link_libraries(warpbook-card PRIVATE warpbook_cards warpbook_command_line warpbook_on_gpu)

  # A library of its own, so that only a program that uses CUPTI needs it at run time.
  find_path(CUPTI_INCLUDE_DIR cupti.h NO_DEFAULT_PATH
            HINTS ${CUDAToolkit_INCLUDE_DIRS} "${CUDAToolkit_LIBRARY_ROOT}/extras/CUPTI/include")
  if(TARGET CUDA::cupti AND CUPTI_INCLUDE_DIR)
    warpbook_add_library(warpbook_kernel_spy UNOPTIMISED
      SOURCES cuda/kernel_spy.cpp LINKS warpbook_on_gpu CUDA::cupti)
    target_include_directories(warpbook_kernel_spy SYSTEM PRIVATE "${CUPTI_INCLUDE_DIR}")
  else()
    warpbook_add_library(warpbook_kernel_spy UNOPTIMISED SOURCES cuda/kernel_spy_absent.cpp)
  endif()
endif()

foreach(folder results docgen chapter checker workbook classroom cli)
  warpbook_add_layer(${folder})
endforeach()
