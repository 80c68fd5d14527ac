find_package(ZLIB REQUIRED)
warpglass_library(formats
    byte_source.cpp formats.cpp
    LINKS table trace USES ZLIB::ZLIB)
add_subdirectory(stats_text)
