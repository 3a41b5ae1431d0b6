# The chapter hands this file to nvcc again and again at run time.
warpbook_embed(steps/subject.cu subject)
warpbook_add_chapter(SOURCES "${subject}")
