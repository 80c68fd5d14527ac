include(${PROJECT_SOURCE_DIR}/cmake/experiments.cmake)

# The catalogue, in the order that the window lists it.
add_subdirectory(regression)
add_subdirectory(inversion)

warpglass_catalogue()
