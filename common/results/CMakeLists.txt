warpbook_embed(page.css style)
warpbook_add_library(warpbook_results UNOPTIMISED
  SOURCES card.cpp panel.cpp web_page.cpp "${style}"
  LINKS warpbook_timing warpbook_draw yaml-cpp::yaml-cpp)
