warpbook_add_library(warpbook_chapter UNOPTIMISED
  SOURCES chapter.cpp columns.cpp counter.cpp lab.cpp settings.cpp timekeeper.cpp
  LINKS warpbook_command_line warpbook_draw warpbook_timing warpbook_verify)
