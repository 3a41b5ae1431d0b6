warpbook_add_chapter(SOURCES ../15_softmax/steps/3_online.cu)
