warpglass_library(reports side_by_side.cpp summaries.cpp LINKS table trace)
