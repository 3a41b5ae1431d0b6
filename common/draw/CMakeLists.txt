warpbook_add_library(warpbook_draw UNOPTIMISED
  SOURCES chart.cpp page.cpp svg.cpp table.cpp terminal.cpp
  LINKS warpbook_report)
