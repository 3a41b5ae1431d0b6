warpbook_add_chapter()

# Without stb, the chapter has all but --image.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(STB_INCLUDE_DIR)
  set_source_files_properties(photo_file.cpp PROPERTIES
    COMPILE_DEFINITIONS WARPBOOK_HAS_STB COMPILE_OPTIONS "-isystem${STB_INCLUDE_DIR}")
endif()

# NPP is a part of the toolkit that some installations leave out.
target_sources(12_stencil-emulated PRIVATE npp/absent.cpp)
if(WARPBOOK_HAS_CUDA)
  find_path(NPP_INCLUDE_DIR nppi_filtering_functions.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
  find_library(NPP_FILTERS nppif HINTS "${CUDAToolkit_LIBRARY_DIR}")
  if(NPP_INCLUDE_DIR AND NPP_FILTERS)
    target_sources(12_stencil PRIVATE npp/with_npp.cpp)
    target_include_directories(12_stencil SYSTEM PRIVATE "${NPP_INCLUDE_DIR}")
    target_link_libraries(12_stencil PRIVATE "${NPP_FILTERS}")
  else()
    target_sources(12_stencil PRIVATE npp/absent.cpp)
  endif()
endif()
