warpglass_test(harness harness/bench_test.cpp harness/request_test.cpp harness/value_syntax_test.cpp
    USES catalogue rapidcheck test_fixtures)

# Tests in a suite whose name ends in OnGpu need a card, and report themselves skipped without one.
warpglass_library(test_bench measure.cpp LINKS problems GTest::gtest)

warpglass_test(regression experiments/regression_test.cpp USES test_bench)
