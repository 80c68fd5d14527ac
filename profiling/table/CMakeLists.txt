find_library(CSV_LIBRARY csv REQUIRED)
warpglass_library(table csv.cpp json.cpp symbol.cpp table.cpp text.cpp units.cpp
    LINKS support USES nlohmann_json::nlohmann_json ${CSV_LIBRARY})
