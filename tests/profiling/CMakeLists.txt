find_package(SQLite3 REQUIRED)

warpglass_test(profiling reports/summaries_test.cpp table/table_test.cpp wire/wire_test.cpp
    USES rapidcheck reports SQLite::SQLite3 test_fixtures wire)
if(WARPGLASS_CUDA)
    target_sources(test-profiling PRIVATE cupti/decoder_test.cpp)
    target_link_libraries(test-profiling PRIVATE collector)
endif()

warpglass_test(stats-text formats/stats_text_test.cpp USES rapidcheck test_fixtures)

add_subdirectory(findings)
add_subdirectory(timeline)
