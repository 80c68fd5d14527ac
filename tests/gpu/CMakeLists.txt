warpglass_test(harness harness/bench_test.cpp harness/catalogue_test.cpp
    harness/request_test.cpp harness/short_launches_test.cpp
    harness/value_syntax_test.cpp workbench/source_text_test.cpp
    USES catalogue rapidcheck test_fixtures)

# Tests in a suite whose name ends in OnGpu need a card, and report themselves skipped without one.
warpglass_library(test_bench measure.cpp LINKS problems GTest::gtest)

warpglass_test(experiments
    experiments/arrayfire_test.cpp experiments/data_movement_test.cpp
    experiments/inversion_check_test.cpp experiments/inversion_test.cpp experiments/matmul_mpi_test.cpp
    experiments/matmul_schedule_test.cpp experiments/matmul_test.cpp experiments/quadratics_test.cpp experiments/regression_test.cpp
    USES test_bench)
foreach(library af afcuda)
    add_library(stand-in-${library} SHARED experiments/arrayfire_stand_in.cpp)
    set_target_properties(stand-in-${library} PROPERTIES
        OUTPUT_NAME ${library} SUFFIX .so.3 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/stand-ins)
    add_dependencies(test-experiments stand-in-${library})
    install(TARGETS stand-in-${library} DESTINATION ${CMAKE_INSTALL_BINDIR}/stand-ins COMPONENT tests EXCLUDE_FROM_ALL)
endforeach()
if(WARPGLASS_CUDA)
    target_sources(test-experiments PRIVATE cuda/faults_test.cpp)
endif()
