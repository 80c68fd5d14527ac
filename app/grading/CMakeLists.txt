warpglass_library(grading LINKS analysis client USES nlohmann_json::nlohmann_json)
warpglass_optimise_lightly(grading)
