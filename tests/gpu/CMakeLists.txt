# Tests in a suite whose name ends in OnGpu need a card, and report themselves skipped without one.
warpglass_library(test_bench measure.cpp LINKS problems GTest::gtest)

warpglass_test(regression experiments/regression_test.cpp USES test_bench)
warpglass_test(inversion experiments/inversion_test.cpp experiments/inversion_check_test.cpp USES test_bench)
warpglass_test(quadratics experiments/quadratics_test.cpp USES test_bench)
