# CUPTI is loaded at run time, and never linked.
warpglass_library(collector activity.cpp buffers.cpp collector.cpp decoder.cpp library.cpp live_collector.cpp
    LINKS trace USES ${CMAKE_DL_LIBS})
target_include_directories(collector SYSTEM PUBLIC ${CUPTI_INCLUDE_DIR} ${CUDAToolkit_INCLUDE_DIRS})
get_filename_component(cupti_folder ${CUPTI_LIBRARY} DIRECTORY)
target_compile_definitions(collector PRIVATE
    WARPGLASS_CUPTI_FOLDER="${cupti_folder}" WARPGLASS_CUPTI_NAME="libcupti.so.${CUDAToolkit_VERSION_MAJOR}")
