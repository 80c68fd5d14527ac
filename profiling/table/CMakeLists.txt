find_library(CSV_LIBRARY csv REQUIRED)
warpglass_library(table csv.cpp html.cpp json.cpp markdown.cpp symbol.cpp symbol_arguments.cpp table.cpp text.cpp
    units.cpp writers.cpp
    LINKS support USES nlohmann_json::nlohmann_json ${CSV_LIBRARY})
