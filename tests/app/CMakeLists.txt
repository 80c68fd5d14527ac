warpglass_library(test_fixtures fixtures.cpp programs.cpp LINKS analysis catalogue)
target_compile_options(test_fixtures PRIVATE -O0)

warpglass_test(analysis
    analysis/charts/charts_test.cpp analysis/compare/comparison_test.cpp analysis/explain/explain_test.cpp
    analysis/lines/margin_test.cpp analysis/results/results_test.cpp
    recording/recording_test.cpp recording/released_formats_test.cpp
    USES rapidcheck test_fixtures)
if(WARPGLASS_CUDA)
    target_include_directories(test-analysis SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()

warpglass_test(statements
    analysis/agreement_test.cpp analysis/compare/verdicts_test.cpp analysis/reports/program_truth_test.cpp
    analysis/reports/job_reports_test.cpp analysis/results/ties_test.cpp
    USES lessons test_fixtures)

warpglass_test(ncu analysis/counted/counted_test.cpp ../profiling/formats/ncu_test.cpp USES test_fixtures)
add_dependencies(test-ncu warpglass-worker)

warpglass_test(programs
    cli/commands_test.cpp cli/doctor_test.cpp cli/gpu_test.cpp cli/outputs_test.cpp cli/stats_test.cpp
    client/client_test.cpp
    worker/compile/sanitizer_test.cpp worker/sweep/counter_plan_test.cpp worker/sweep/forecast_test.cpp
    USES client test_fixtures worker)
add_dependencies(test-programs programs)

warpglass_test(workbench
    cli/workbench/folders_test.cpp cli/workbench/grade_test.cpp cli/workbench/lines_test.cpp
    cli/workbench/own_code.cpp cli/workbench/wrong_variants_test.cpp
    USES grading nlohmann_json::nlohmann_json test_fixtures)
warpglass_test(rounds worker/sweep/rounds_test.cpp USES client test_fixtures worker)
warpglass_test(remote client/ssh_server.cpp client/ssh_test.cpp client/targets_test.cpp USES client test_fixtures)
warpglass_test(lessons lessons/drawings_test.cpp lessons/lesson_files_test.cpp lessons/lesson_text_test.cpp
    USES lessons test_fixtures)
foreach(test test-workbench test-rounds test-remote test-lessons)
    add_dependencies(${test} warpglass-runner warpglass-worker)
endforeach()
add_dependencies(test-remote subject-pretend)

# These keep their compiled variants in the build folder, so an unchanged pattern costs nothing.
if(WARPGLASS_CUDA)
    foreach(pattern vector-add divergence occupancy convolution stencil reduction scan histogram spmv sort softmax attention)
        add_test(NAME Course.Compiles/${pattern} COMMAND warpglass-worker check ${pattern})
        set_tests_properties(Course.Compiles/${pattern} PROPERTIES
            ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/course-cache TIMEOUT 400)
    endforeach()
endif()

add_subdirectory(worker/profile)
if(WARPGLASS_WINDOW)
    target_sources(test-programs PRIVATE cli/export_test.cpp)
    add_test(NAME WebPages.ReportsAndSlidesWorkInFirefox
        COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/views/web_report_test.py $<TARGET_FILE:warpglass>)
    set_tests_properties(WebPages.ReportsAndSlidesWorkInFirefox PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
    add_subdirectory(views)
    warpglass_test(models models/models_test.cpp models/session_test.cpp USES test_window_driver)
    add_dependencies(test-models programs)
endif()
