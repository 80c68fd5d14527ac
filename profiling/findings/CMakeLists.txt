warpglass_library(findings LINKS readings)
