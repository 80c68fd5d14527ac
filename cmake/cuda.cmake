# The CUDA Toolkit, and the card to build for.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE cards ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${cards}")
    list(TRANSFORM cards REPLACE "\\." "")
    list(REMOVE_DUPLICATES cards)
    if(NOT cards)
        set(cards 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${cards} CACHE STRING "Compute capabilities to build for")
endif()

enable_language(CUDA)
find_package(CUDAToolkit 12.0 REQUIRED)

# CMake 3.25 does not know that nvcc takes C++20.
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--expt-relaxed-constexpr;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
set(CMAKE_CUDA_STANDARD_REQUIRED OFF)

find_path(CUPTI_INCLUDE_DIR cupti_activity.h REQUIRED
          HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_BIN_DIR}/../extras/CUPTI/include)
find_library(CUPTI_LIBRARY cupti REQUIRED
             HINTS ${CUDAToolkit_LIBRARY_DIR} ${CUDAToolkit_BIN_DIR}/../extras/CUPTI/lib64)

# warpglass_hopper_sources(TARGET source...) adds kernels whose instructions exist only in compute capability 9.0.
# They are built for it whatever the rest is built for, and must be launched on nothing else.
function(warpglass_hopper_sources target)
    add_library(${target}_hopper OBJECT ${ARGN})
    set_target_properties(${target}_hopper PROPERTIES CUDA_ARCHITECTURES OFF)
    target_compile_options(${target}_hopper PRIVATE --generate-code=arch=compute_90a,code=sm_90a)
    target_link_libraries(${target}_hopper PRIVATE gpu_cuda)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_hopper>)
endfunction()
