warpglass_test(support support_test.cpp USES test_fixtures)
