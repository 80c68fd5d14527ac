warpglass_test(lessons lesson_files_test.cpp lesson_text_test.cpp USES lessons test_fixtures)
target_compile_definitions(test-lessons PRIVATE WARPGLASS_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
add_dependencies(test-lessons warpglass-worker warpglass-runner)
