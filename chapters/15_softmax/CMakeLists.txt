warpbook_add_chapter()
