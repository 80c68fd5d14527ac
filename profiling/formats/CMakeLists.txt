find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
warpglass_library(formats
    byte_source.cpp formats.cpp trace_builder.cpp
    database.cpp nsys_export.cpp nsys_report.cpp nsys_writer.cpp
    json_splitter.cpp perfetto_writer.cpp pytorch_event.cpp pytorch_trace.cpp pytorch_words.cpp
    LINKS table trace USES nlohmann_json::nlohmann_json simdjson::simdjson SQLite::SQLite3 ZLIB::ZLIB)
add_subdirectory(stats_text)
find_package(Iconv REQUIRED) # part of glibc, but conda-forge has one of its own
target_link_libraries(formats PRIVATE Iconv::Iconv)
