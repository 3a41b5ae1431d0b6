# How a .cu file is compiled for the emulator. `warpbook` compiles learners' files the same way.

set(WARPBOOK_EMULATOR_INCLUDE "${PROJECT_SOURCE_DIR}/common/emulator/include")

# The sanitizers' instrumentation calls the emulator's hooks. Their runtimes are never linked.
set(WARPBOOK_TRACE_FLAGS
  -O0                       # Optimising would merge, split and delete accesses.
  -gdwarf-4                 # addr2line 2.40 names the wrong file for some of DWARF 5.
  -fno-omit-frame-pointer   # Calls are followed through frame pointers.
  -fstack-clash-protection  # A huge local array must hit its stack's guard page.
  -U_FORTIFY_SOURCE -UNDEBUG -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset
  -fsanitize=thread,alignment,bounds
  -Wno-unknown-pragmas)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND WARPBOOK_TRACE_FLAGS -fsanitize-coverage=trace-pc
    -fno-elide-constructors  # Without it, `p[i] = make_float4(...)` calls no hook.
    --param=tsan-instrument-func-entry-exit=0 --param=tsan-distinguish-volatile=1 -Wno-tsan)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  list(APPEND WARPBOOK_TRACE_FLAGS -fsanitize-coverage=bb,no-prune,trace-pc
    -mllvm -tsan-instrument-read-before-write  # Without it, `a[i] += 1` loses its read.
    -mllvm -tsan-instrument-func-entry-exit=0
    -mllvm -tsan-distinguish-volatile=1 -Wno-pass-failed)
else()
  message(FATAL_ERROR "The emulator needs g++ or clang, not ${CMAKE_CXX_COMPILER_ID}.")
endif()

set(WARPBOOK_TRACE_LINK_FLAGS "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset")

# clang-tidy needs these files, and nothing else that is built.
add_custom_target(rewritten-sources)

# warpbook_emulated_sources(target source...)
#
# Adds sources to a target. Each .cu file is rewritten as C++ and compiled with the hooks.
function(warpbook_emulated_sources target)
  foreach(source IN LISTS ARGN)
    if(NOT source MATCHES "\\.cu$")
      target_sources(${target} PRIVATE "${source}")
      continue()
    endif()
    get_filename_component(source "${source}" ABSOLUTE)
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
    set(rewritten "${PROJECT_BINARY_DIR}/rewritten/${target}/${name}.cpp")
    add_custom_command(
      OUTPUT "${rewritten}"
      COMMAND warpbook-rewrite "${source}" "${rewritten}" "${PROJECT_SOURCE_DIR}"
      DEPENDS warpbook-rewrite "${source}"
      DEPFILE "${rewritten}.d"
      COMMENT "Rewriting ${name} for the emulator"
      VERBATIM)
    set_source_files_properties("${rewritten}" PROPERTIES
      COMPILE_OPTIONS "${WARPBOOK_TRACE_FLAGS};-include;cuda_runtime.h")
    target_sources(${target} PRIVATE "${rewritten}")
    list(APPEND all_rewritten "${rewritten}")
  endforeach()
  add_custom_target(${target}-rewritten DEPENDS ${all_rewritten})
  add_dependencies(${target} ${target}-rewritten)
  add_dependencies(rewritten-sources ${target}-rewritten)
endfunction()
