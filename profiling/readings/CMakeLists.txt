warpglass_library(readings LINKS steps)
