# All that needs no CUDA, so that it can be tested anywhere.
set(tracer_sources capture.cpp endings.cpp fatal_signals.cpp launch_choice.cpp ranges.cpp redirect.cpp sender.cpp tracer.cpp)
warpglass_library(tracer ${tracer_sources} LINKS symbols wire USES ${CMAKE_DL_LIBS})

if(WARPGLASS_CUDA)
    # It lives in other people's programs, which may bring an older libstdc++ or libfmt, so it needs the C library alone.
    # Our static libraries call the shared libfmt, so what it takes from them is compiled again, with fmt's headers only.
    list(TRANSFORM live_collector_sources PREPEND ../cupti/)
    add_library(warpglass-inject MODULE cuda_entry.cpp nvtx_entry.cpp ${tracer_sources} ${live_collector_sources}
        ../lines/line_profile.cpp ../lines/line_table.cpp ../symbols/symbol.cpp ../symbols/symbol_arguments.cpp
        ../trace/batch_builder.cpp ../wire/activity_coding.cpp ../wire/launch_coding.cpp ../../support/posix/files.cpp
        ../../support/posix/local_socket.cpp)
    warpglass_compile_by_folder(warpglass-inject)
    target_link_libraries(warpglass-inject PRIVATE cupti_headers fmt::fmt-header-only Threads::Threads ${CMAKE_DL_LIBS})
    target_compile_definitions(warpglass-inject PRIVATE FMT_DEPRECATED_HEAVY_CORE) # as for fmt::fmt, from version 12
    target_compile_options(warpglass-inject PRIVATE -ffunction-sections -fdata-sections -fno-semantic-interposition)
    # It shows the program nothing but its entry points, and its thread outlasts dlclose.
    target_link_options(warpglass-inject PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete LINKER:--no-undefined)
    set_target_properties(warpglass-inject PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    add_dependencies(programs warpglass-inject)
    install(TARGETS warpglass-inject DESTINATION lib)
endif()
