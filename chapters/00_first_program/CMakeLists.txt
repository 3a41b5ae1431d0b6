warpbook_add_chapter()
# The race must be fair, and g++ vectorises this loop only at -O3.
set_source_files_properties(steps/0_cpu.cpp PROPERTIES COMPILE_OPTIONS -O3)
