warpbook_add_library(test_support UNOPTIMISED
  SOURCES support/main.cpp support/programs.cpp support/warpbook.cpp
  LINKS warpbook_base nlohmann_json::nlohmann_json GTest::gtest GTest::gmock)
target_compile_definitions(test_support PUBLIC
  WARPBOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WARPBOOK_BINARY_DIR="${PROJECT_BINARY_DIR}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# Gives ctest one entry for each suite in the sources, named PREFIX.Suite.
function(add_suites program prefix label)
  set(suites "")
  foreach(source IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
    file(STRINGS "${source}" lines REGEX "^TEST(_F)?\\(")
    list(TRANSFORM lines REPLACE "^TEST(_F)?\\(([A-Za-z0-9]+),.*" "\\2")
    list(APPEND suites ${lines})
  endforeach()
  list(REMOVE_DUPLICATES suites)
  foreach(suite IN LISTS suites)
    set(labels ${label})
    if((suite MATCHES "OnGpu$" AND prefix STREQUAL emulated) OR suite MATCHES "^Each" OR
       (suite MATCHES "^Maintainer" AND NOT WARPBOOK_MAINTAINER))
      continue()
    elseif(suite MATCHES "OnGpu$")
      set(labels gpu)
    endif()
    if(suite MATCHES "Slurm$")
      add_test(NAME ${prefix}.${suite} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/classroom/with_slurm.sh"
               $<TARGET_FILE:${program}> --gtest_filter=${suite}.*)
    else()
      add_test(NAME ${prefix}.${suite} COMMAND ${program} --gtest_filter=${suite}.*)
    endif()
    set_tests_properties(${prefix}.${suite} PROPERTIES
      LABELS ${labels} SKIP_RETURN_CODE 77 TIMEOUT 900)
    if(suite MATCHES "Programs$|Kinds$|Accuracy$")
      set_tests_properties(${prefix}.${suite} PROPERTIES COST 100)  # The longest start first.
    endif()
    if(labels STREQUAL gpu)
      set_tests_properties(${prefix}.${suite} PROPERTIES RESOURCE_LOCK gpu)
    elseif(suite MATCHES "^Maintainer(Grading|Sandbox|Slurm)$")
      # Each answer has a core and a time limit of its own, so these must not share cores.
      set_tests_properties(${prefix}.${suite} PROPERTIES RUN_SERIAL ON)
    endif()
  endforeach()
endfunction()

warpbook_add_problems(checker/problems)
warpbook_add_problems(../docs/examples/problems)
if(WARPBOOK_MAINTAINER)
  set_tests_properties(problem.example_misdeclared PROPERTIES WILL_FAIL ON)
endif()

# Tests that call no CUDA.
file(GLOB host_sources CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB generator CONFIGURE_DEPENDS emulator/random_kernels/*.cpp)
list(FILTER generator EXCLUDE REGEX "/main\\.cpp$")
add_executable(host_tests ${host_sources} ${generator} classroom/made_up_class.cpp classroom/made_up_term.cpp
               ../chapters/13_sparse/matrix_market.cpp)
target_compile_options(host_tests PRIVATE -O0)
set_target_properties(host_tests PROPERTIES UNITY_BUILD ${WARPBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 8)
target_link_libraries(host_tests PRIVATE
  test_support warpbook_cards warpbook_classroom warpbook_results warpbook_verify)
add_suites(host_tests host project ${host_sources})

# Each exercise's starter, and the ways to cheat at it.
file(GLOB exercises CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/exercises/*.cu")
if(WARPBOOK_MAINTAINER)
  foreach(exercise IN LISTS exercises)
    string(REGEX REPLACE ".*/([0-9]+)_[^/]*/exercises/(.*)\\.cu$" "\\1.\\2" name "${exercise}")
    add_test(NAME starter.${name} COMMAND host_tests --gtest_filter=EachStarter.*)
    add_test(NAME cheats.${name} COMMAND host_tests --gtest_filter=EachCheat.*)
    add_test(NAME host_cheats.${name} COMMAND host_tests --gtest_filter=EachHostCheat.*)
    set_tests_properties(starter.${name} cheats.${name} host_cheats.${name} PROPERTIES
      LABELS project SKIP_RETURN_CODE 77 ENVIRONMENT "WARPBOOK_EXERCISE=${exercise}")
  endforeach()
endif()

# Tests that run on both back ends. That they pass on both shows that the emulator is faithful.
file(GLOB device_sources CONFIGURE_DEPENDS */*_test.cu)
file(GLOB steps CONFIGURE_DEPENDS ../chapters/02_transpose/steps/*.cu
     ../chapters/07_fast_sgemm/steps/7_planned.cu ../chapters/08_tensor_cores/steps/fragments.cu
     ../chapters/09_reduction/steps/[89]_*.cu ../chapters/10_histogram/steps/4_lane_bins.cu
     ../chapters/11_scan/steps/[679]_*.cu ../chapters/11_scan/steps/12_one_sweep.cu)
set(device_units ${device_sources})
if(WARPBOOK_UNITY)  # nvcc takes far longer over the headers than over the tests.
  list(TRANSFORM device_units REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${device_units})
  set(device_units "${CMAKE_CURRENT_BINARY_DIR}/all_device_tests.cu")
  file(CONFIGURE OUTPUT "${device_units}" CONTENT "@includes@" @ONLY)
endif()
warpbook_add_twins(device_tests SOURCES ${device_units} support/device.cpp ../chapters/07_fast_sgemm/steps/plan.cpp
  AMPERE_SOURCES ../chapters/08_tensor_cores/steps/ampere/mma_fragments.cu
  LINKS test_support)
# The chapters have compiled these already.
warpbook_emulated_sources(device_tests-emulated ${steps})
if(WARPBOOK_HAS_CUDA)
  foreach(step IN LISTS steps)
    string(REGEX MATCH "chapters/([^/]*)(/steps/[^/]*)$" name "${step}")
    target_sources(device_tests PRIVATE "$<FILTER:$<TARGET_OBJECTS:${CMAKE_MATCH_1}>,INCLUDE,${CMAKE_MATCH_2}>")
  endforeach()
endif()
add_suites(device_tests-emulated emulated project ${device_sources})
add_suites("${CMAKE_CURRENT_BINARY_DIR}/device_tests" gpu gpu ${device_sources})

warpbook_add_twins(sample_chapter SOURCES chapter/sample/main.cu LINKS warpbook_chapter)

# The first release's problems and mains, on today's headers and steps.
warpbook_add_problems(data/release/problems)
function(add_released_main chapter)
  file(GLOB steps CONFIGURE_DEPENDS ../chapters/${chapter}/steps/*.cu ../chapters/${chapter}/steps/*.cpp)
  add_executable(released_${chapter})
  warpbook_emulated_sources(released_${chapter} data/release/chapters/${chapter}/main.cu ${steps} ${ARGN})
  target_link_libraries(released_${chapter} PRIVATE warpbook_chapter warpbook_on_emulator)
endfunction()
set(borrowed ../chapters/03_matmul_grid/steps/3_tiled.cu ../chapters/04_fp64_ratio/rates.cu
             ../chapters/04_fp64_ratio/steps/1_chains.cu)
add_released_main(01_indexing)
add_released_main(05_cublas ${borrowed} ../chapters/03_matmul_grid/steps/2_lanes_on_columns.cu
                  ../chapters/05_cublas/formats.cpp)
add_released_main(07_fast_sgemm ${borrowed} data/release/chapters/07_fast_sgemm/ladder.cpp
                  ../chapters/05_cublas/steps/1_row_major.cu ../common/chapter/footprint.cpp)

# Each page's listings, tables and figures match their sources.
get_property(chapters GLOBAL PROPERTY WARPBOOK_CHAPTERS)
function(add_page_test name)
  add_test(NAME pages.${name} COMMAND warpbook-lessons check "${PROJECT_SOURCE_DIR}" ${ARGN})
  set_tests_properties(pages.${name} PROPERTIES LABELS project)
endfunction()
foreach(chapter IN LISTS chapters)
  string(REGEX REPLACE "^[0-9]+_" "" topic ${chapter})
  if(TEST pages.${topic})
    set(topic ${chapter})
  endif()
  file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/${chapter}/*.md")
  add_page_test(${topic} ${lessons})
endforeach()
file(GLOB manual CONFIGURE_DEPENDS ../README.md ../docs/*.md)
add_page_test(manual ${manual})

# The optional package for PyTorch. Its test skips unless pip has installed it, and there is a GPU.
find_program(PYTHON python3)
if(PYTHON)
  add_test(NAME gpu.pytorch COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/pytorch/operators_test.py")
  set_tests_properties(gpu.pytorch PROPERTIES LABELS gpu SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu)
endif()
if(WARPBOOK_MAINTAINER AND WARPBOOK_HAS_CUDA)
  add_library(pytorch_entry_points OBJECT ../chapters/16_attention/pytorch/entry_points.cu)
endif()

# A benchmark, not a test: its figures depend on the machine.
add_executable(emulator_speed)
warpbook_emulated_sources(emulator_speed emulator/speed.cu)
target_link_libraries(emulator_speed PRIVATE warpbook_on_emulator benchmark::benchmark)

add_executable(random_kernels EXCLUDE_FROM_ALL ${generator} emulator/random_kernels/main.cpp)
target_link_libraries(random_kernels PRIVATE warpbook_base)
