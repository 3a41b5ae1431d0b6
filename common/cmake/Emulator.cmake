# How a .cu file is compiled for the emulator. `warpbook` compiles learners' files the same way.

# The GPU build's nvcc, or else whichever nvcc.sh finds or fetches.
if(WARPBOOK_HAS_CUDA)
  set(WARPBOOK_EMULATOR_NVCC "${CMAKE_CUDA_COMPILER}" CACHE INTERNAL "")
elseif(NOT EXISTS "${WARPBOOK_EMULATOR_NVCC}")
  execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/nvcc.sh" "${CMAKE_CXX_COMPILER}"
                  OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "The emulator needs nvcc. The reason that there is none stands above.")
  endif()
  set(WARPBOOK_EMULATOR_NVCC "${found}" CACHE INTERNAL "")
endif()

# CUDA's own headers, wherever that nvcc finds them. The emulator's come after them, and fill gaps.
execute_process(COMMAND "${WARPBOOK_EMULATOR_NVCC}" -ccbin "${CMAKE_CXX_COMPILER}" -M -x cu /dev/null
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "(/[^\n]*)/cuda_runtime\\.h" listing "${listing}")
string(REPLACE "\\ " " " toolkit_headers "${CMAKE_MATCH_1}")
get_filename_component(toolkit_headers "${toolkit_headers}" REALPATH)
set(own_headers "${PROJECT_SOURCE_DIR}/common/emulator/runtime/include")
add_library(warpbook_cuda_headers INTERFACE)
target_include_directories(warpbook_cuda_headers SYSTEM INTERFACE "${toolkit_headers}" "${own_headers}")
set(common_flags -std=c++20 --expt-relaxed-constexpr --extended-lambda -arch=compute_80
                 -ccbin "${CMAKE_CXX_COMPILER}" -I "${PROJECT_SOURCE_DIR}/common/cuda/include"
                 -isystem "${own_headers}"
                 # Toolkits differ in which of these cuda_runtime.h brings along.
                 --pre-include=assert.h,stdint.h,stdio.h)

# Faults come from this form. Headers must not tell it from the other.
set(WARPBOOK_UNOPTIMISED_FLAGS ${common_flags} -G -U__CUDACC_DEBUG__ -ptx -diag-suppress=20208)
# Results and counts come from this one, which also holds the host code. It skips ptxas.
set(WARPBOOK_OPTIMISED_FLAGS ${common_flags} -code=compute_80 -lineinfo --no-compress -w -c
  # Enough to name the line of a call or a crash. addr2line 2.40 misreads some of DWARF 5.
  -Xcompiler=-O2,-gdwarf-4,-g1,-fno-optimize-sibling-calls,-fno-builtin-malloc)

# Half of a small file's time goes to two things that few use: <functional>, which --extended-lambda
# brings along, and the Bessel functions of <cmath>, which this macro leaves out.
set(WARPBOOK_LEAN_FLAG -D_GLIBCXX_BITS_SPECFUN_H)

# Sets `variable` to whether the file is the book's own, and so known to need neither.
function(warpbook_is_lean source variable)
  string(JOIN "|" shipped ${WARPBOOK_SHIPPED})
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
  if(name MATCHES "^(common|tests/(chapter|emulator)|(chapters|solutions)/(${shipped}))/")
    set(${variable} ON PARENT_SCOPE)
  else()
    set(${variable} OFF PARENT_SCOPE)
  endif()
endfunction()

# warpbook_emulated_sources(target source...)
#
# Adds sources to a target. Each .cu file becomes an object that holds both forms of its PTX. A file
# that an earlier target has compiled is not compiled again. Host code here is never timed, so it is
# not optimised, which saves a third of the build. Files in a folder called hopper are for 9.0a.
function(warpbook_emulated_sources target)
  set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(own_flags "-I$<JOIN:${folders},$<SEMICOLON>-I>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>")
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  foreach(source IN LISTS ARGN)
    if(NOT source MATCHES "\\.cu$")
      target_sources(${target} PRIVATE "${source}")
      continue()
    endif()
    get_filename_component(source "${source}" ABSOLUTE)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
    string(MAKE_C_IDENTIFIER "${name}" stem)
    set(folder "${PROJECT_BINARY_DIR}/emulated")
    set_source_files_properties("${folder}/${stem}.o" PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE "${folder}/${stem}.o")
    add_dependencies(${target} ${stem})
    if(TARGET ${stem})
      continue()
    endif()
    file(MAKE_DIRECTORY "${folder}")
    set(unoptimised ${WARPBOOK_UNOPTIMISED_FLAGS})
    set(optimised ${WARPBOOK_OPTIMISED_FLAGS})
    warpbook_is_lean("${source}" is_lean)
    if(is_lean)
      list(TRANSFORM unoptimised REPLACE "^--extended-lambda$" ${WARPBOOK_LEAN_FLAG})
      list(TRANSFORM optimised REPLACE "^--extended-lambda$" ${WARPBOOK_LEAN_FLAG})
    endif()
    if(source MATCHES "/hopper/[^/]*$")
      list(TRANSFORM unoptimised REPLACE "=compute_80" "=compute_90a")
      list(TRANSFORM optimised REPLACE "=compute_80" "=compute_90a")
    endif()
    add_custom_command(
      OUTPUT "${folder}/${stem}.o"
      COMMAND "${WARPBOOK_EMULATOR_NVCC}" ${unoptimised} ${own_flags} "${source}" -o ${stem}.ptx
      COMMAND "${WARPBOOK_EMULATOR_NVCC}" ${optimised} -Xcompiler=-O0 ${own_flags} "${source}"
              "-Xfatbin=\"--image3=kind=ptx,sm=80,file=${stem}.ptx\"" -MD -MF ${stem}.d -o "${folder}/${stem}.o"
      DEPENDS "${source}"
      DEPFILE "${folder}/${stem}.d"
      WORKING_DIRECTORY "${folder}"
      COMMENT "Compiling ${name} for the emulator"
      COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${stem} DEPENDS "${folder}/${stem}.o")
  endforeach()
endfunction()
