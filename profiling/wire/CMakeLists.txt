find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
warpglass_library(wire LINKS lines trace USES PkgConfig::zstd ZLIB::ZLIB)
