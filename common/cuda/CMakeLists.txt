warpbook_embed(architectures.csv table)
warpbook_add_library(warpbook_cuda UNOPTIMISED
  SOURCES advice.cpp architectures.cpp checkup.cpp gpu_probe.cpp monitor.cpp nvcc.cpp "${table}"
  LINKS warpbook_base ${CMAKE_DL_LIBS})
target_compile_definitions(warpbook_cuda PRIVATE WARPBOOK_NVCC="${WARPBOOK_EMULATOR_NVCC}")

# Programs need no files beside them to know the cards that come with Warpbook.
file(GLOB cards CONFIGURE_DEPENDS cards/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cards})
set(entries "")
foreach(card IN LISTS cards)
  get_filename_component(name "${card}" NAME_WE)
  file(READ "${card}" text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT shipped_cards.cpp @ONLY CONTENT "#include <map>\n#include <string>
extern const std::map<std::string, std::string> shipped_cards{\n@entries@};\n")
warpbook_add_library(warpbook_cards UNOPTIMISED
  SOURCES card_file.cpp "${CMAKE_CURRENT_BINARY_DIR}/shipped_cards.cpp"
  LINKS warpbook_base yaml-cpp::yaml-cpp)
