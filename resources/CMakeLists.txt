# The shipped recordings and lessons lie where an installation has them, relative to the programs.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/warpglass)
foreach(folder lessons recordings)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/warpglass/${folder} SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION share/warpglass)
endforeach()
