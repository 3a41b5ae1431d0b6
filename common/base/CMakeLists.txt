warpbook_add_library(warpbook_base UNOPTIMISED
  SOURCES error.cpp files.cpp process.cpp text.cpp
  LINKS fmt::fmt)

warpbook_add_library(warpbook_command_line UNOPTIMISED
  SOURCES command_line.cpp
  LINKS warpbook_base CLI11::CLI11)
