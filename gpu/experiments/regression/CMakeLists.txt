warpglass_experiment(regression
    HOST cpu.cpp dataset.cpp problem.cpp reference.cpp
    CUDA cublas.cu cublas_asum.cpp fused.cu no_shared.cu shared.cu)
