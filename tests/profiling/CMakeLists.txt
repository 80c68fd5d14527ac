find_package(ZLIB REQUIRED)

warpglass_test(profiling compare/change_test.cpp reports/summaries_test.cpp table/table_test.cpp wire/wire_test.cpp
    USES compare rapidcheck reports test_fixtures wire)
if(WARPGLASS_CUDA)
    target_sources(test-profiling PRIVATE cupti/decoder_test.cpp cupti/errors_test.cpp cupti/memory_watch_test.cpp)
    target_link_libraries(test-profiling PRIVATE collector)
    if(EXISTS ${CUPTI_INCLUDE_DIR}/cupti_range_profiler.h)
        target_sources(test-profiling PRIVATE cupti/range_profiler_test.cpp)
    endif()
endif()

warpglass_test(stats-text formats/nvprof_test.cpp formats/stats_text_test.cpp formats/unclear_text_test.cpp
    USES rapidcheck test_fixtures)

warpglass_test(event-files formats/event_files_test.cpp formats/imports_test.cpp formats/odd_traces_test.cpp
    USES rapidcheck test_fixtures ZLIB::ZLIB)
add_dependencies(test-event-files warpglass-worker)

add_subdirectory(findings)
add_subdirectory(timeline)
