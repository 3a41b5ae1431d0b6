# Finds the CUDA Toolkit, if there is one, and picks one target. Sets WARPBOOK_HAS_CUDA.

set(WARPBOOK_HAS_CUDA OFF)
if(WARPBOOK_CUDA)
  find_program(WARPBOOK_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda
               PATH_SUFFIXES bin)
  if(CMAKE_CUDA_COMPILER)
    set(WARPBOOK_NVCC "${CMAKE_CUDA_COMPILER}")
  elseif(DEFINED ENV{CUDACXX})
    set(WARPBOOK_NVCC "$ENV{CUDACXX}")
  endif()
endif()

# Carries on without a GPU build, unless the user insisted on one.
macro(warpbook_without_cuda reason)
  if(WARPBOOK_CUDA AND NOT WARPBOOK_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "WARPBOOK_CUDA is on, but ${reason}.")
  endif()
  message(STATUS "Building for the CPU emulator only: ${reason}")
  return()
endmacro()

if(NOT WARPBOOK_CUDA)
  warpbook_without_cuda("CUDA is switched off")
elseif(NOT WARPBOOK_NVCC)
  warpbook_without_cuda("there is no CUDA Toolkit")
endif()

execute_process(COMMAND "${WARPBOOK_NVCC}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" banner "${banner}")
if(NOT CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12)
  warpbook_without_cuda("${WARPBOOK_NVCC} is not from CUDA 12 or later")
endif()

# CMake's own list of targets is stale, and its `native` fails with no GPU.
execute_process(COMMAND "${WARPBOOK_NVCC}" --list-gpu-arch OUTPUT_VARIABLE listing)
string(REGEX MATCHALL "[0-9]+" WARPBOOK_CUDA_TARGETS "${listing}")
list(SORT WARPBOOK_CUDA_TARGETS COMPARE NATURAL)

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/cards.sh"
                  OUTPUT_VARIABLE listing RESULT_VARIABLE failed ERROR_QUIET)
  string(REPLACE "." "" listing "${listing}")
  string(REGEX MATCHALL "[0-9]+" present "${listing}")
  if(failed OR NOT present)
    set(present 75)  # Its PTX runs on every later card.
  endif()
  set(found ${present})
  list(FILTER present EXCLUDE REGEX "^[1-6][0-9]$")
  if(NOT present)
    warpbook_without_cuda("the chapters need compute capability 70, and this card has ${found}")
  endif()
  # For each card, the newest target that it can run. A card newer than the toolkit uses the PTX.
  set(chosen "")
  foreach(card IN LISTS present)
    set(best "")
    foreach(target IN LISTS WARPBOOK_CUDA_TARGETS)
      if(target LESS_EQUAL card)
        set(best ${target})
      endif()
    endforeach()
    list(APPEND chosen ${best})
  endforeach()
  if(NOT chosen AND NOT failed)
    warpbook_without_cuda("this toolkit is too new for compute capability ${present}")
  elseif(NOT chosen)
    list(GET WARPBOOK_CUDA_TARGETS 0 chosen)
  endif()
  list(REMOVE_DUPLICATES chosen)
  set(CMAKE_CUDA_ARCHITECTURES "${chosen}")
endif()

if("${CMAKE_CUDA_ARCHITECTURES};$ENV{CUDAARCHS}" MATCHES "(^|;)[1-6][0-9](;|-|$)")
  warpbook_without_cuda("the chapters need compute capability 70 or later")
endif()

set(CMAKE_CUDA_COMPILER "${WARPBOOK_NVCC}")
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
if(NOT TARGET CUDA::cublas)
  warpbook_without_cuda("the toolkit lacks cuBLAS")
endif()

# CMAKE_CUDA_STANDARD 20 fails to configure before CMake 3.25.2.
set(CMAKE_CUDA_STANDARD_DEFAULT "")
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;-lineinfo;-Xcompiler=-Wall,-Wextra>")
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-I${PROJECT_SOURCE_DIR}/common/cuda/include>")
set(WARPBOOK_HAS_CUDA ON)
message(STATUS "Building for the CPU emulator, and for GPU target ${CMAKE_CUDA_ARCHITECTURES}")
