warpbook_add_library(warpbook_base UNOPTIMISED
  SOURCES error.cpp files.cpp process.cpp text.cpp
  LINKS fmt::fmt)
