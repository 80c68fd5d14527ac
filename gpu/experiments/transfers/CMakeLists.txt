warpglass_experiment(transfers
    HOST payload.cpp problem.cpp
    CUDA checksum.cu pageable.cpp pinned.cpp unified.cpp unified_prefetch.cpp)
