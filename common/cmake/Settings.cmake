# Language, warnings and output folders, and the helper that every library here is made with.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # Toolkits and conda are seldom on the loader's path.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 gains the host code nothing, and costs every learner build time.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include_directories("${PROJECT_SOURCE_DIR}")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>")
if(WARPBOOK_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>")
endif()

# The chapters that come with Warpbook. They give way to any other that wants the same name.
file(STRINGS "${PROJECT_SOURCE_DIR}/chapters/shipped.txt" WARPBOOK_SHIPPED)

# warpbook_add_library(name SOURCES ... [LINKS ...] [UNOPTIMISED])
#
# UNOPTIMISED suits code that never runs hot, and halves its compile time.
function(warpbook_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNOPTIMISED "" "SOURCES;LINKS")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_LINKS})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${WARPBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 16)
  if(arg_UNOPTIMISED)
    target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0>")
  endif()
endfunction()

# warpbook_embed(file variable)
#
# Sets `variable` to a source that defines the file's text as a C string: table.csv becomes
# `table_csv`. Programs then need no files beside them.
function(warpbook_embed file variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  get_filename_component(name "${file}" NAME)
  string(MAKE_C_IDENTIFIER "${name}" name)
  set(${variable} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" PARENT_SCOPE)
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" @ONLY CONTENT
       "extern const char* const @name@ = R\"embedded(@text@)embedded\";\n")
endfunction()
