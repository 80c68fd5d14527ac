warpglass_experiment(overlap
    HOST problem.cpp stirring.cpp
    CUDA kernel.cu pipelined.cpp serial.cpp)
