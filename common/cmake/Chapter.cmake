# warpbook_add_twins(name SOURCES ... [LINKS ...] [GPU_LINKS ...])
#
# Builds a program twice from the same sources: `name` with nvcc, and `name-emulated`. With no
# toolkit, `name` is the emulated build too.
function(warpbook_add_twins name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS;GPU_LINKS")
  add_executable(${name}-emulated)
  warpbook_emulated_sources(${name}-emulated ${arg_SOURCES})
  target_link_libraries(${name}-emulated PRIVATE ${arg_LINKS} warpbook_on_emulator)

  if(WARPBOOK_HAS_CUDA)
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LINKS} ${arg_GPU_LINKS} warpbook_on_gpu)
  else()
    add_custom_target(${name} ALL
      COMMAND "${CMAKE_COMMAND}" -E create_symlink ${name}-emulated
              "$<TARGET_FILE_DIR:${name}-emulated>/${name}"
      VERBATIM)
  endif()
  add_dependencies(${name} ${name}-emulated)
endfunction()

add_custom_target(every-target)

# warpbook_add_chapter([SOURCES ...] [GPU_LINKS ...])
#
# Makes the calling folder a chapter, from its own .cu and .cpp files and those in steps/. SOURCES
# adds steps from earlier chapters.
function(warpbook_add_chapter)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;GPU_LINKS")
  get_filename_component(name "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cu *.cpp steps/*.cu steps/*.cpp)
  warpbook_add_twins(${name} SOURCES ${sources} ${arg_SOURCES} LINKS warpbook_chapter
                     GPU_LINKS ${arg_GPU_LINKS})
  set_property(GLOBAL APPEND PROPERTY WARPBOOK_CHAPTERS ${name})
  warpbook_add_problems(problems)

  # The build proper has one GPU target. This shows that the steps compile for all the others.
  if(WARPBOOK_HAS_CUDA)
    file(GLOB steps CONFIGURE_DEPENDS steps/*.cu)
    add_library(${name}-every-target OBJECT EXCLUDE_FROM_ALL ${steps})
    list(TRANSFORM WARPBOOK_CUDA_TARGETS APPEND -real OUTPUT_VARIABLE targets)
    set_target_properties(${name}-every-target PROPERTIES CUDA_ARCHITECTURES "${targets}")
    add_dependencies(every-target ${name}-every-target)
  endif()

  # Only `warpbook check` compiles an exercise, so nothing is stale, and an error breaks no build.
  file(GLOB exercises CONFIGURE_DEPENDS exercises/*.cu)
  string(REGEX MATCH "^[0-9]+" number ${name})
  foreach(exercise IN LISTS exercises)
    get_filename_component(stem "${exercise}" NAME_WE)
    set(answer "${PROJECT_SOURCE_DIR}/solutions/${name}/${stem}.cu")
    warpbook_add_check(exercise ${number}.${stem} "${exercise}")
    if(EXISTS "${answer}")
      warpbook_add_check(solution ${number}.${stem} "${exercise}" --answer "${answer}")
      list(APPEND answers "${answer}")
    endif()
  endforeach()

  # With no GPU, nothing else would show the answers to nvcc, or to clang-tidy.
  if(WARPBOOK_MAINTAINER AND answers AND WARPBOOK_HAS_CUDA)
    add_library(${name}-answers OBJECT ${answers} ${exercises})
    set_source_files_properties(${exercises} PROPERTIES COMPILE_OPTIONS -w)
  elseif(WARPBOOK_MAINTAINER AND answers)
    add_library(${name}-answers OBJECT)
    warpbook_emulated_sources(${name}-answers ${answers})
    target_link_libraries(${name}-answers PRIVATE warpbook_emulator)
  endif()
endfunction()

set(WARPBOOK_DIAGNOSES "${CMAKE_CURRENT_LIST_DIR}/diagnoses.sh" "${PROJECT_BINARY_DIR}/diagnoses")
string(JOIN "\\\" \\\"" diagnoses ${WARPBOOK_DIAGNOSES})
file(WRITE "${PROJECT_BINARY_DIR}/CTestCustom.cmake"
     "set(CTEST_CUSTOM_PRE_TEST \"bash \\\"${diagnoses}\\\" clear\")\n"
     "set(CTEST_CUSTOM_POST_TEST \"bash \\\"${diagnoses}\\\" show\")\n")

function(warpbook_add_check label name)
  add_test(NAME ${label}.${name}
           COMMAND bash ${WARPBOOK_DIAGNOSES} keep ${label}.${name} $<TARGET_FILE:warpbook> check ${ARGN}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77)
endfunction()

# warpbook_add_problems(folder)
#
# Builds each NAME.cpp in the folder as lib/problems/NAME.a, where `warpbook` looks for it.
function(warpbook_add_problems folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    warpbook_add_library(problem_${name} UNOPTIMISED SOURCES "${source}" LINKS warpbook_verify)
    set_target_properties(problem_${name} PROPERTIES
      PREFIX "" OUTPUT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/problems")
    add_dependencies(problems problem_${name})
  endforeach()
endfunction()
