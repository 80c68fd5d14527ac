warpglass_library(recording coding.cpp library.cpp opening.cpp reading.cpp recorder.cpp recording.cpp trace_export.cpp
    LINKS formats harness wire USES nlohmann_json::nlohmann_json)
