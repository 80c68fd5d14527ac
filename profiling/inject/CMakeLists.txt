# All that needs no CUDA, so that it can be tested anywhere.
warpglass_library(tracer exit_hook.cpp ranges.cpp sender.cpp tracer.cpp LINKS wire USES ${CMAKE_DL_LIBS})

if(WARPGLASS_CUDA)
    add_library(warpglass-inject MODULE cuda_entry.cpp nvtx_entry.cpp)
    target_link_libraries(warpglass-inject PRIVATE tracer collector)
    # It lives in other people's programs: it shows them nothing but its entry points, and its thread outlasts dlclose.
    target_link_options(warpglass-inject PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete LINKER:--no-undefined)
    set_target_properties(warpglass-inject PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    add_dependencies(programs warpglass-inject)
    install(TARGETS warpglass-inject DESTINATION lib)
endif()
