# CUPTI is loaded at run time, and never linked.
warpglass_library(collector activity.cpp buffers.cpp collector.cpp decoder.cpp launch_watch.cpp library.cpp
    live_collector.cpp
    LINKS trace USES ${CMAKE_DL_LIBS})
if(EXISTS ${CUPTI_INCLUDE_DIR}/cupti_range_profiler.h)
    target_sources(collector PRIVATE counters.cpp range_profiler.cpp)
else()
    target_sources(collector PRIVATE counters_missing.cpp)
endif()
target_include_directories(collector SYSTEM PUBLIC ${CUPTI_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
get_filename_component(cupti_folder ${CUPTI_LIBRARY} DIRECTORY)
target_compile_definitions(collector PRIVATE
    WARPGLASS_CUPTI_FOLDER="${cupti_folder}" WARPGLASS_CUPTI_NAME="libcupti.so.${CUDAToolkit_VERSION_MAJOR}")
