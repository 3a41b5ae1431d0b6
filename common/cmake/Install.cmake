# `cmake --install` and CPack: the chapters, and all that `warpbook` needs to check a file.
# share/warpbook is laid out as the checkout is.

get_property(libraries GLOBAL PROPERTY WARPBOOK_CHECK_LIBRARIES)
list(REMOVE_DUPLICATES libraries)
install(TARGETS warpbook warpbook_guest_main ${libraries} RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(FILES "${PROJECT_BINARY_DIR}/lib/toolchain.yaml" DESTINATION lib)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/problems" DESTINATION lib)
install(PROGRAMS "${PROJECT_BINARY_DIR}/lib/stand-in/nvcc" DESTINATION lib/stand-in)

if(WARPBOOK_HAS_CUDA)
  install(TARGETS warpbook-card DESTINATION bin)
endif()

get_property(chapters GLOBAL PROPERTY WARPBOOK_CHAPTERS)
foreach(chapter IN LISTS chapters)
  install(TARGETS ${chapter}-emulated DESTINATION bin)
  if(WARPBOOK_HAS_CUDA)
    install(TARGETS ${chapter} DESTINATION bin)
  else()
    install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/${chapter}" DESTINATION bin)  # A link to its twin.
  endif()
endforeach()

install(FILES README.md LICENSE DESTINATION share/warpbook)
install(DIRECTORY docs chapters DESTINATION share/warpbook
        REGEX "/(exercises|exercises\\.yaml|problems|CMakeLists\\.txt)$" EXCLUDE)
install(DIRECTORY common DESTINATION share/warpbook FILES_MATCHING PATTERN "*.h")
install(PROGRAMS common/cmake/nvcc.sh DESTINATION share/warpbook/common/cmake)
install(FILES common/cmake/nvcc_wheels.txt DESTINATION share/warpbook/common/cmake)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME warpbook)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
