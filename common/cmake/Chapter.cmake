add_custom_target(every-target)

# Compiles the .cpp files in the list `variable` once for both twins, and puts their objects in their place.
function(warpbook_share_host_code name variable)
  set(host ${${variable}})
  list(FILTER host INCLUDE REGEX "\\.cpp$")
  if(NOT host)
    return()
  endif()
  add_library(${name} OBJECT ${host})
  target_link_libraries(${name} PRIVATE
    warpbook_chapter $<TARGET_NAME_IF_EXISTS:CUDA::cublas> warpbook_cuda_headers)
  list(REMOVE_ITEM ${variable} ${host})
  set(${variable} ${${variable}} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)

  if(WARPBOOK_UNITY AND NOT TARGET chapters_header)
    warpbook_add_header(chapters_header common/chapter/chapter.h)
    target_link_libraries(chapters_header PRIVATE warpbook_chapter warpbook_cuda_headers)
  endif()
  if(WARPBOOK_UNITY)
    target_precompile_headers(${name} REUSE_FROM chapters_header)
  endif()
endfunction()

# A target that only precompiles a header, for others to use.
function(warpbook_add_header name header)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
  add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/${name}.cpp")
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_precompile_headers(${name} PRIVATE "${PROJECT_SOURCE_DIR}/${header}")
endfunction()

# warpbook_add_chapter([SOURCES ...] [GPU_LINKS ...])
#
# Makes the calling folder a chapter, from its own .cu and .cpp files and those in steps/. SOURCES
# adds steps from earlier chapters. Those in steps/ampere/ are compiled for 8.0 or later. Those in
# steps/hopper/ are compiled for 9.0a, and if that folder has .cpp files, the emulated build gets those
# instead.
function(warpbook_add_chapter)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;GPU_LINKS")
  get_filename_component(name "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cu *.cpp steps/*.cu steps/*.cpp)
  file(GLOB ampere_steps CONFIGURE_DEPENDS steps/ampere/*.cu)
  file(GLOB hopper_steps CONFIGURE_DEPENDS steps/hopper/*.cu)
  file(GLOB stand_ins CONFIGURE_DEPENDS steps/hopper/*.cpp)
  if(NOT stand_ins)
    set(stand_ins ${hopper_steps})
  endif()
  list(APPEND sources ${arg_SOURCES})
  warpbook_is_lean("${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt" is_lean)
  if(is_lean)
    add_compile_options(${WARPBOOK_LEAN_FLAG})
    warpbook_share_host_code(${name}-host sources)
  endif()
  warpbook_add_twins(${name} SOURCES ${sources} AMPERE_SOURCES ${ampere_steps}
                     EMULATED_SOURCES ${stand_ins} LINKS warpbook_chapter GPU_LINKS ${arg_GPU_LINKS})
  target_compile_options(${name}-emulated PRIVATE -O0)  # Its host code is never timed.
  set_property(GLOBAL APPEND PROPERTY WARPBOOK_CHAPTERS ${name})

  # With no number in this name, `ctest -R 02` runs that chapter's exercises and little else.
  string(REGEX REPLACE "^[0-9]+_" "" topic ${name})
  add_test(NAME chapter.${topic} COMMAND ${name}-emulated)
  set_tests_properties(chapter.${topic} PROPERTIES LABELS project)

  file(GLOB steps CONFIGURE_DEPENDS steps/*.cu)
  if(WARPBOOK_HAS_CUDA)
    # The build proper has one GPU target. every-target shows that the steps compile for them all.
    list(TRANSFORM WARPBOOK_CUDA_TARGETS APPEND -real OUTPUT_VARIABLE every)
    warpbook_gpu_objects(${name}-every-target EXCLUDE_FROM_ALL TARGETS ${every} SOURCES ${steps})
    add_dependencies(every-target ${name}-every-target)
    warpbook_from_ampere_on(every ${every})
    if(ampere_steps)
      warpbook_gpu_objects(${name}-every-later EXCLUDE_FROM_ALL TARGETS ${every} SOURCES ${ampere_steps})
      add_dependencies(every-target ${name}-every-later)
    endif()
    if(hopper_steps)
      warpbook_gpu_objects(${name}-hopper TARGETS OFF SOURCES ${hopper_steps})
      target_compile_options(${name}-hopper PRIVATE -gencode=arch=compute_90a,code=sm_90a)
      target_link_libraries(${name} PRIVATE ${name}-hopper)
    endif()
  endif()

  warpbook_add_exercises("${CMAKE_CURRENT_SOURCE_DIR}" answers)

  # With no GPU, nothing else would show the answers to ptxas, or to the compiler's warnings.
  if(WARPBOOK_MAINTAINER AND answers AND WARPBOOK_HAS_CUDA)
    warpbook_from_ampere_on(own ${CMAKE_CUDA_ARCHITECTURES})
    warpbook_gpu_objects(${name}-answers TARGETS ${own} SOURCES ${answers})
  elseif(WARPBOOK_MAINTAINER AND answers)
    add_library(${name}-answers STATIC)
    warpbook_emulated_sources(${name}-answers ${answers})
    target_link_libraries(${name}-answers PRIVATE warpbook_emulator)
  endif()
endfunction()

# Gives ctest an entry for each of a chapter's exercises and solutions. Sets `variable` to the
# solutions. Only `warpbook check` compiles an exercise, so nothing is stale, and an error breaks no build.
function(warpbook_add_exercises chapter variable)
  get_filename_component(name "${chapter}" NAME)
  get_filename_component(solutions "${chapter}/../../solutions/${name}" ABSOLUTE)
  file(GLOB exercises CONFIGURE_DEPENDS "${chapter}/exercises/*.cu")
  string(REGEX MATCH "^[0-9]+" number ${name})
  set(answers "")
  foreach(exercise IN LISTS exercises)
    get_filename_component(stem "${exercise}" NAME_WE)
    set(answer "${solutions}/${stem}.cu")
    warpbook_add_check(exercise ${number}.${stem} "${exercise}")
    if(EXISTS "${answer}")
      warpbook_add_check(solution ${number}.${stem} "${exercise}" --answer "${answer}")
      list(APPEND answers "${answer}")
    endif()
  endforeach()
  set(${variable} "${answers}" PARENT_SCOPE)
endfunction()

# Those of the checkout, and of WARPBOOK_OWN. One that is only exercises needs no CMakeLists.txt.
function(warpbook_add_all_chapters)
  set(roots "${PROJECT_SOURCE_DIR}")
  set(hidden "")
  if(WARPBOOK_OWN)
    if(NOT IS_DIRECTORY "${WARPBOOK_OWN}/chapters" AND NOT IS_DIRECTORY "${WARPBOOK_OWN}/problems")
      message(FATAL_ERROR "WARPBOOK_OWN is ${WARPBOOK_OWN}, which has neither chapters/ nor problems/.")
    endif()
    list(APPEND roots "${WARPBOOK_OWN}")
    set(hidden "${WARPBOOK_OWN}/problems")
    include_directories("${WARPBOOK_OWN}")
  endif()
  list(TRANSFORM roots APPEND "/chapters/*")
  # Apart from their chapters, since a handout may leave a chapter out and still use its problems.
  list(TRANSFORM roots APPEND /problems OUTPUT_VARIABLE problems)
  warpbook_add_problems(${problems} ${hidden})

  file(GLOB chapters CONFIGURE_DEPENDS ${roots})
  list(TRANSFORM roots APPEND /CMakeLists.txt)
  file(GLOB programs CONFIGURE_DEPENDS ${roots})
  set(names "")
  foreach(chapter IN LISTS chapters)
    get_filename_component(name "${chapter}" NAME)
    if(name IN_LIST names)
      message(FATAL_ERROR "Two chapters are called ${name}. Rename the one in WARPBOOK_OWN.")
    endif()
    list(APPEND names ${name})
    if("${chapter}/CMakeLists.txt" IN_LIST programs)
      add_subdirectory("${chapter}" chapters/${name})
    elseif(EXISTS "${chapter}/exercises.yaml")
      warpbook_add_exercises("${chapter}" answers)
    endif()
  endforeach()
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

# `warpbook` would go on offering a problem whose file has been removed.
function(warpbook_forget_old_problems)
  file(GLOB built "${PROJECT_BINARY_DIR}/lib/problems/*")
  foreach(library IN LISTS built)
    get_filename_component(name "${library}" NAME_WLE)
    if(NOT TARGET problem_${name})
      file(REMOVE "${library}")
    endif()
  endforeach()
endfunction()

# warpbook_add_problems(folder...)
#
# Builds each NAME.cpp in the folders as lib/problems/NAME.a and NAME.so, where `warpbook` looks for
# them. It loads the second for the problem alone, so there the learner's function may be missing.
function(warpbook_add_problems)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  if(WARPBOOK_UNITY AND NOT TARGET problems_header)
    warpbook_add_header(problems_header common/checker/submission.h)
    target_link_libraries(problems_header PRIVATE warpbook_verify warpbook_cuda_headers)
    target_compile_options(problems_header PRIVATE -O0)
    set_target_properties(problems_header PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  string(JOIN "|" shipped ${WARPBOOK_SHIPPED})
  set(others ${sources})
  list(FILTER others EXCLUDE REGEX "/(${shipped})/problems/[^/]*$")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    if(others MATCHES "/${name}\\.cpp(;|$)" AND source MATCHES "/(${shipped})/problems/[^/]*$")
      set(name ${CMAKE_MATCH_1}.${name})
    endif()
    if(TARGET problem_${name})
      get_target_property(other problem_${name} SOURCES)
      message(FATAL_ERROR "Two problems are called ${name}: ${other} and ${source}. Rename one.")
    endif()
    warpbook_add_library(problem_${name} UNOPTIMISED SOURCES "${source}" LINKS warpbook_verify)
    set_target_properties(problem_${name} PROPERTIES
      PREFIX "" OUTPUT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/problems"
      POSITION_INDEPENDENT_CODE ON)
    target_link_libraries(problem_${name} PRIVATE warpbook_cuda_headers)
    if(WARPBOOK_UNITY)  # Nearly all of a problem's time goes to this header.
      target_precompile_headers(problem_${name} REUSE_FROM problems_header)
    endif()
    set(shared "${PROJECT_BINARY_DIR}/lib/problems/${name}.so")
    add_custom_command(TARGET problem_${name} POST_BUILD BYPRODUCTS "${shared}"
      COMMAND "${CMAKE_OBJCOPY}" --weaken $<TARGET_FILE:problem_${name}> ${name}.weak.a
      COMMAND "${CMAKE_CXX_COMPILER}" -shared -Wl,--whole-archive ${name}.weak.a -Wl,--no-whole-archive -o "${shared}"
      VERBATIM)
    add_dependencies(problems problem_${name})
    if(WARPBOOK_MAINTAINER)
      add_test(NAME problem.${name} COMMAND warpbook vet ${name})
      set_tests_properties(problem.${name} PROPERTIES LABELS project)
    endif()
  endforeach()
endfunction()
