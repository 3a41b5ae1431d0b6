file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warpbook ${sources})
target_compile_options(warpbook PRIVATE -O0)
target_compile_definitions(warpbook PRIVATE WARPBOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpbook PRIVATE warpbook_cards warpbook_classroom warpbook_results)
# The problems that it loads may use any part of common/verify.
set_target_properties(warpbook PROPERTIES ENABLE_EXPORTS ON UNITY_BUILD ${WARPBOOK_UNITY} UNITY_BUILD_BATCH_SIZE 32)
target_link_options(warpbook PRIVATE
  -Wl,--whole-archive $<TARGET_FILE:warpbook_verify> -Wl,--no-whole-archive)
configure_file(../cmake/stand_in_nvcc.sh "${PROJECT_BINARY_DIR}/lib/stand-in/nvcc" COPYONLY)
include(Toolchain)
