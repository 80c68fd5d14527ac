warpglass_experiment(launch_modes
    HOST problem.cpp
    CUDA graph.cpp streams.cpp synchronous.cpp
    USES quadratics)
