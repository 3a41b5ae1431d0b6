cmake_minimum_required(VERSION 3.22)
project(Warpbook VERSION 0.1.0 LANGUAGES CXX)

set(WARPBOOK_CUDA AUTO CACHE STRING "Build for GPUs too: ON, OFF, or AUTO if there is a toolkit")
set(WARPBOOK_OWN "" CACHE PATH "An instructor's folder, outside the checkout, of chapters and hidden problems")
option(WARPBOOK_TESTS "Build the project's own tests" ON)
option(WARPBOOK_WERROR "Treat compiler warnings as errors" OFF)
option(WARPBOOK_MAINTAINER "Also test that the exercises' starters are as they were handed out" OFF)
option(WARPBOOK_UNITY "Compile each library's sources together, which is quicker" ON)

if(NOT EXISTS "${PROJECT_SOURCE_DIR}/tests")
  set(WARPBOOK_TESTS OFF)  # A handout has none.
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Settings)
include(Dependencies)
include(Cuda)
include(Emulator)
include(Twins)
include(Layers)
include(Chapter)
enable_testing()

add_subdirectory(common)

warpbook_add_all_chapters()

if(WARPBOOK_TESTS)
  add_subdirectory(tests)
endif()
warpbook_forget_old_problems()
include(Install)
