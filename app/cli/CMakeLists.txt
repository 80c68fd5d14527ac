find_package(CLI11 REQUIRED)

# The commands that both programs have. They need neither Qt nor the worker's code.
file(GLOB shared CONFIGURE_DEPENDS *.cpp commands/*.cpp)
warpglass_library(cli ${shared} LINKS analysis catalogue client grading lessons USES CLI11::CLI11)
warpglass_program(warpglass-worker worker/main.cpp worker/profile.cpp USES cli worker)
warpglass_optimise_lightly(cli warpglass-worker)

if(WARPGLASS_WINDOW)
    warpglass_program(warpglass window/export.cpp window/history.cpp window/main.cpp window/window.cpp USES cli views)
    warpglass_optimise_lightly(warpglass)
endif()
