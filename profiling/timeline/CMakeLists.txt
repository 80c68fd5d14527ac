warpglass_library(timeline activity.cpp blocks.cpp event_row.cpp labels.cpp marks.cpp time_scale.cpp timeline.cpp
    LINKS reports trace)
