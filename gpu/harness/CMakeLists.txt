warpglass_library(harness bench.cpp descriptor.cpp request.cpp sampling.cpp value.cpp value_syntax.cpp LINKS support)
