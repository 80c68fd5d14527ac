warpglass_library(trace batch_builder.cpp LINKS support)
