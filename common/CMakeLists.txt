foreach(folder base emulator cuda verify draw timing chapter lessons checker)
  add_subdirectory(${folder})
endforeach()

# The few files that call CUDA are compiled once for each back end. All the rest is compiled once.
set(backend_sources cuda/check.cpp cuda/device.cpp timing/stopwatch.cu verify/room.cpp
                    verify/workbench.cpp)

warpbook_add_library(warpbook_on_emulator UNOPTIMISED
  LINKS warpbook_verify warpbook_cuda warpbook_emulator)
warpbook_emulated_sources(warpbook_on_emulator ${backend_sources})

if(WARPBOOK_HAS_CUDA)
  warpbook_add_library(warpbook_on_gpu UNOPTIMISED
    SOURCES ${backend_sources} emulator/absent.cpp
    LINKS warpbook_verify warpbook_cuda CUDA::cudart_static CUDA::cublas)
endif()

add_subdirectory(course)
