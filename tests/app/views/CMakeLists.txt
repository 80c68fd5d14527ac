find_package(Qt6 REQUIRED COMPONENTS Test)

# These drive the real window offscreen with Qt Test, on the real worker and the shipped recordings.
# WARPGLASS_SCREENSHOTS names a folder to keep their pictures in.
warpglass_library(test_window_driver driver.cpp LINKS catalogue views Qt6::Test GTest::gtest)
target_compile_options(test_window_driver PRIVATE -O0)
warpglass_test(window browsing_test.cpp drawing_test.cpp explaining_test.cpp help_test.cpp layout_test.cpp clear_text.cpp
    grading_test.cpp job_test.cpp running_test.cpp timeline_test.cpp
    keeping_test.cpp looks_test.cpp opening_test.cpp presenting_test.cpp targets_test.cpp workbench_test.cpp
    USES test_window_driver)
add_dependencies(test-window programs test-feed)

warpglass_test(ncu-window counted_test.cpp USES test_window_driver)
add_dependencies(test-ncu-window programs)
