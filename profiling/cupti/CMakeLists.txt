# CUPTI is loaded at run time, and never linked.
add_library(cupti_headers INTERFACE)
target_include_directories(cupti_headers SYSTEM INTERFACE ${CUPTI_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
get_filename_component(cupti_folder ${CUPTI_LIBRARY} DIRECTORY)
target_compile_definitions(cupti_headers INTERFACE
    WARPGLASS_CUPTI_FOLDER="${cupti_folder}" WARPGLASS_CUPTI_NAME="libcupti.so.${CUDAToolkit_VERSION_MAJOR}")

# All that the injected library needs of this folder.
set(live_collector_sources activity.cpp buffers.cpp calls/call_log.cpp calls/call_watch.cpp decoder.cpp errors.cpp
    gpu_faults.cpp gpu_samplers.cpp calls/launch_call.cpp library.cpp live_collector.cpp calls/memory_watch.cpp
    record_reader.cpp running_work.cpp)
set(experiment_sources collector.cpp calls/launch_watch.cpp)
if(EXISTS ${CUPTI_INCLUDE_DIR}/cupti_range_profiler.h)
    list(APPEND live_collector_sources counters/checkpoint.cpp counters/gpu_sampler.cpp counters/instruction_profiler.cpp
        counters/kernel_reach.cpp counters/launch_profiler.cpp counters/pc_sampler.cpp counters/range_profiler.cpp
        counters/sass_counter.cpp)
    list(APPEND experiment_sources counters/counters.cpp counters/line_profiler.cpp)
else()
    list(APPEND live_collector_sources counters/counters_missing.cpp)
endif()
set(live_collector_sources ${live_collector_sources} PARENT_SCOPE)

warpglass_library(collector ${live_collector_sources} ${experiment_sources}
    LINKS cupti_headers lines trace USES ${CMAKE_DL_LIBS})
