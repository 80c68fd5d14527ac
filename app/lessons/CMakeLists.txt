warpglass_library(lessons
    evaluation.cpp formula.cpp handout.cpp lesson_file.cpp lesson_parser.cpp lesson_recorder.cpp passage.cpp
    recorded_runs.cpp slide.cpp step_settings.cpp
    LINKS analysis catalogue)
