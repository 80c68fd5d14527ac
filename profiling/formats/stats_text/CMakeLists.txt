target_sources(formats PRIVATE grids.cpp headings.cpp kinds.cpp lines.cpp numbers.cpp rows.cpp ../stats_text.cpp)
target_link_libraries(formats PRIVATE reports)
