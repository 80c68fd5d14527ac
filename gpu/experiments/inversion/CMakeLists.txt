warpglass_experiment(inversion
    HOST batch.cpp problem.cpp residual.cpp verdict.cpp
    CUDA cublas.cpp cublas_matinv.cpp cublas_no_pivot.cpp generic.cu parallel_pivot.cu register.cu
         register_no_pivot.cu residual_kernel.cu serial_pivot.cu shuffled.cu swizzled.cu templated.cu trials.cpp)
