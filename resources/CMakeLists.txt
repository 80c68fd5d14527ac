# The shipped recordings lie where an installation has them, relative to the programs.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/warpglass)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/recordings ${PROJECT_BINARY_DIR}/share/warpglass/recordings SYMBOLIC)
install(DIRECTORY recordings DESTINATION share/warpglass)
