warpbook_add_library(warpbook_verdict UNOPTIMISED
  SOURCES verdict.cpp
  LINKS warpbook_draw)

warpbook_add_library(warpbook_checker UNOPTIMISED
  SOURCES attempt.cpp diagnosis.cpp lookalikes.cpp main.cpp
  LINKS warpbook_verdict warpbook_verify)

add_custom_target(problems)
warpbook_add_problems(problems)
