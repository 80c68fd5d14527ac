warpglass_library(test_fixtures fixtures.cpp programs.cpp LINKS analysis)
target_compile_options(test_fixtures PRIVATE -O0)

warpglass_test(analysis analysis/charts_test.cpp analysis/results_test.cpp recording/recording_test.cpp
    USES rapidcheck test_fixtures)

warpglass_test(programs cli/commands_test.cpp worker/client_test.cpp USES test_fixtures worker)
add_dependencies(test-programs warpglass-runner warpglass-worker)

add_subdirectory(profile)
