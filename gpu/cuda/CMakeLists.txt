warpglass_library(gpu_cuda blas.cpp check.cpp gate.cu gpu.cpp multiply_adds.cu peaks.cpp routed_array.cpp
    LINKS harness CUDA::cudart_static CUDA::cublas)
