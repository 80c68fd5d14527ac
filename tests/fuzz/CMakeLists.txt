# Built and run by scripts/fuzz alone. Other builds list them only for clang-tidy.

# warpglass_fuzzer(NAME [USES library...] [SEEDS glob...] [TRACES glob...]) makes fuzz-NAME from NAME_fuzz.cpp. SEEDS
# are within the project, and TRACES within WARPGLASS_TRACES. NAME.dict, if there is one, holds the format's words.
function(warpglass_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SEEDS;TRACES")
    add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
    target_link_libraries(fuzz-${name} PRIVATE ${arg_USES})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)

    list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
    if(DEFINED ENV{WARPGLASS_TRACES})
        list(TRANSFORM arg_TRACES PREPEND $ENV{WARPGLASS_TRACES}/)
        list(APPEND arg_SEEDS ${arg_TRACES})
    endif()
    file(GLOB seeds ${arg_SEEDS})
    set(folder ${PROJECT_BINARY_DIR}/seeds/${name})
    add_custom_command(TARGET fuzz-${name} POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${CMAKE_COMMAND} -E copy ${seeds} ${folder})
endfunction()

warpglass_fuzzer(pytorch USES findings formats wire SEEDS tests/fixtures/made-up-pytorch.json
    TRACES kineto/amd* kineto/epoch* kineto/triton*)
warpglass_fuzzer(sqlite USES findings formats wire SEEDS tests/fuzz/sqlite.seed)
warpglass_fuzzer(recording USES recording SEEDS tests/fixtures/*.wglass)
warpglass_fuzzer(stats_text USES compare formats reports SEEDS tests/fuzz/stats_text.dict
    TRACES nsys-stats/julia* nsys-stats/mix* expected/small*)
warpglass_fuzzer(ncu USES analysis SEEDS tests/fuzz/ncu.seed TRACES ncu/details* ncu/raw*)
warpglass_fuzzer(words USES harness table SEEDS tests/fuzz/words.dict)
warpglass_fuzzer(lesson USES catalogue lessons SEEDS resources/lessons/*.md)
warpglass_fuzzer(folder USES catalogue workbench SEEDS resources/folders/stencil/experiment.toml)
warpglass_fuzzer(cubin USES lines SEEDS tests/fuzz/cubin.seed)
warpglass_fuzzer(tool_output USES worker SEEDS tests/fuzz/tool_output.seed)
