configure_file(build.h.in ${PROJECT_BINARY_DIR}/generated/support/build.h)
warpglass_library(support child_process.cpp files.cpp local_socket.cpp shell.cpp spawn.cpp statistics.cpp
    LINKS fmt::fmt Threads::Threads)
