# warpglass_subject(NAME source [USES library...]) makes a program for the tests to profile.
function(warpglass_subject name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    add_dependencies(test-profile ${name})
    install(TARGETS ${name} COMPONENT tests EXCLUDE_FROM_ALL)
endfunction()

warpglass_test(profile capture_test.cpp endings_test.cpp profiled.cpp served_test.cpp socket_test.cpp terminal_test.cpp
    USES client test_fixtures tracer worker)
add_dependencies(test-profile warpglass-runner warpglass-worker)
warpglass_subject(subject-pretend pretend_endings.cpp pretend_subject.cpp USES tracer)

if(WARPGLASS_CUDA)
    target_sources(test-profile PRIVATE depth_test.cpp injection_test.cpp unfinished_work_test.cpp)
    target_link_libraries(test-profile PRIVATE collector readings)
    add_dependencies(test-profile warpglass-inject)
    warpglass_subject(subject-nvtx nvtx_subject.cpp USES CUDA::toolkit Threads::Threads ${CMAKE_DL_LIBS})
    warpglass_subject(subject-cuda cuda_subject.cu USES CUDA::cudart_static)
    warpglass_subject(subject-depth depth_scatter.cu depth_subject.cu
        USES CUDA::cudart_static Threads::Threads ${CMAKE_DL_LIBS})
    target_compile_options(subject-depth PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>)

    add_library(pretend-cupti SHARED pretend_cupti.cpp)
    target_link_libraries(pretend-cupti PUBLIC cupti_headers)
    set_target_properties(pretend-cupti PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    warpglass_subject(subject-scripted scripted_subject.cpp USES pretend-cupti ${CMAKE_DL_LIBS})
    set_target_properties(subject-scripted PROPERTIES INSTALL_RPATH $ORIGIN)
    install(TARGETS pretend-cupti DESTINATION bin COMPONENT tests EXCLUDE_FROM_ALL)
endif()
