warpglass_library(recording coding.cpp library.cpp recorder.cpp recording.cpp
    LINKS harness wire USES nlohmann_json::nlohmann_json)
