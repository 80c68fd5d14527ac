warpglass_library(trace batch_builder.cpp joining.cpp LINKS support)
