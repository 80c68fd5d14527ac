warpglass_library(models
    draft.cpp history.cpp history_cap.cpp live_run.cpp program_session.cpp replay.cpp session.cpp table_model.cpp trace_model.cpp
    target_choice.cpp workspace.cpp
    lesson_desk.cpp presentation.cpp step_runs.cpp
    compare_session.cpp file_loader.cpp
    LINKS analysis catalogue lessons Qt6::Core worker)
set_target_properties(models PROPERTIES AUTOMOC ON)
