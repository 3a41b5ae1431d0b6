# warpbook_gpu_objects(name [EXCLUDE_FROM_ALL] TARGETS ... SOURCES ...)
#
# Compiles sources for GPU targets other than the build's own.
function(warpbook_gpu_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;SOURCES")
  add_library(${name} OBJECT ${arg_UNPARSED_ARGUMENTS} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES CUDA_ARCHITECTURES "${arg_TARGETS}")
endfunction()

# Sets `variable` to the targets, with 8.0 in place of any that are older.
function(warpbook_from_ampere_on variable)
  list(TRANSFORM ARGN REPLACE "^[5-7][0-9]" "80")
  list(REMOVE_DUPLICATES ARGN)
  set(${variable} "${ARGN}" PARENT_SCOPE)
endfunction()

# warpbook_add_twins(name SOURCES ... [AMPERE_SOURCES ...] [EMULATED_SOURCES ...]
#                    [LINKS ...] [GPU_LINKS ...])
#
# Builds a program twice from the same sources: `name` with nvcc, and `name-emulated`. With no
# toolkit, `name` is the emulated build too. AMPERE_SOURCES need compute capability 8.0.
function(warpbook_add_twins name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;AMPERE_SOURCES;EMULATED_SOURCES;LINKS;GPU_LINKS")
  add_executable(${name}-emulated)
  warpbook_emulated_sources(${name}-emulated ${arg_SOURCES} ${arg_AMPERE_SOURCES} ${arg_EMULATED_SOURCES})
  target_link_libraries(${name}-emulated PRIVATE ${arg_LINKS} warpbook_on_emulator)

  if(WARPBOOK_HAS_CUDA)
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LINKS} ${arg_GPU_LINKS} warpbook_on_gpu)
    if(arg_AMPERE_SOURCES)
      warpbook_from_ampere_on(targets ${CMAKE_CUDA_ARCHITECTURES})
      warpbook_gpu_objects(${name}-ampere TARGETS ${targets} SOURCES ${arg_AMPERE_SOURCES})
      target_link_libraries(${name} PRIVATE ${name}-ampere)
    endif()
  else()
    add_custom_target(${name} ALL
      COMMAND "${CMAKE_COMMAND}" -E create_symlink ${name}-emulated
              "$<TARGET_FILE_DIR:${name}-emulated>/${name}"
      VERBATIM)
  endif()
  add_dependencies(${name} ${name}-emulated)
endfunction()
