cmake_minimum_required(VERSION 3.25)
project(Warpglass VERSION 0.1.0 LANGUAGES CXX)

option(WARPGLASS_WINDOW "Build the warpglass program, which needs Qt" ON)
option(WARPGLASS_CUDA "Build the GPU variants and the CUPTI collector, which need the CUDA Toolkit" ON)
option(WARPGLASS_TESTS "Build the tests" ON)
option(WARPGLASS_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)
if(WARPGLASS_CUDA)
    include(cmake/cuda.cmake)
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(support)
add_subdirectory(profiling)
add_subdirectory(gpu)
add_subdirectory(app)

if(WARPGLASS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
