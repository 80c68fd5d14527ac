warpglass_experiment(transpose
    HOST matrix.cpp problem.cpp
    CUDA copy.cu naive.cu padded.cu tiled.cu)
