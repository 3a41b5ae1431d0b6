# lib/toolchain.yaml tells `warpbook` how this build compiles and links a .cu file.

# Sets `variable` to a YAML list of the items.
function(yaml_list variable)
  list(TRANSFORM ARGN REPLACE "'" "''")
  list(TRANSFORM ARGN REPLACE "^(.+)$" "\n  - '\\1'")
  string(JOIN "" text ${ARGN})
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Sets `variable` to the linker's arguments for the targets, whatever their order.
function(link_arguments variable)
  set(files "")
  set(folders "")
  foreach(target IN LISTS ARGN)
    get_target_property(is_imported ${target} IMPORTED)
    if(is_imported)
      list(APPEND files "$<TARGET_FILE:${target}>")
      list(APPEND folders "-Wl,-rpath,$<TARGET_FILE_DIR:${target}>")
    else()
      list(APPEND files "LIB/$<TARGET_FILE_NAME:${target}>")
      add_dependencies(warpbook ${target})
      set_property(GLOBAL APPEND PROPERTY WARPBOOK_CHECK_LIBRARIES ${target})
    endif()
  endforeach()
  set(${variable} -Wl,--as-needed -Wl,--start-group ${files} -Wl,--end-group ${folders} -pthread -ldl -lrt
      PARENT_SCOPE)
endfunction()

set(shared_targets warpbook_guest warpbook_protocol warpbook_draw warpbook_verify warpbook_cuda
                   warpbook_report warpbook_number warpbook_base fmt::fmt warpbook::cblas)
add_dependencies(warpbook warpbook_guest_main problems)
foreach(form optimised unoptimised)
  string(TOUPPER ${form} name)
  string(REPLACE "${PROJECT_SOURCE_DIR}/common/" "CHECKOUT/common/" flags "${WARPBOOK_${name}_FLAGS}")
  yaml_list(${form}_flags ${flags})
endforeach()
link_arguments(arguments warpbook_on_emulator warpbook_clocks warpbook_runtime ${shared_targets})
# The C++ library reads the clock from outside the program, so nothing in it would ask for ours.
yaml_list(emulator_links -Wl,-u,clock_gettime ${arguments})

set(gpu_links "[]")
if(WARPBOOK_HAS_CUDA)
  add_dependencies(warpbook warpbook-card)
  link_arguments(arguments warpbook_on_gpu CUDA::cudart_static CUDA::cublas ${shared_targets})
  yaml_list(gpu_links ${arguments})
endif()

file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lib/toolchain.yaml" CONTENT
"checkout: |-
  ${PROJECT_SOURCE_DIR}
own: |-
  ${WARPBOOK_OWN}
compiler: '${CMAKE_CXX_COMPILER}'
objcopy: '${CMAKE_OBJCOPY}'
nvcc: '${WARPBOOK_EMULATOR_NVCC}'
gpu_targets: '${CMAKE_CUDA_ARCHITECTURES}'
optimised_flags: ${optimised_flags}
unoptimised_flags: ${unoptimised_flags}
emulator_links: ${emulator_links}
gpu_links: ${gpu_links}
")
