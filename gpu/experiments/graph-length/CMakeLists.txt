warpglass_experiment(graph_length
    HOST problem.cpp
    CUDA chain_trial.cpp child_graphs.cpp flat.cpp
    USES quadratics)
