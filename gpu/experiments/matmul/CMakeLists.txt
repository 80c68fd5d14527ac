warpglass_experiment(matmul
    HOST matrices.cpp problem.cpp reference.cpp libraries/arrayfire.cpp
         cpu/mpi.cpp cpu/mpi_job.cpp cpu/openblas.cpp cpu/openmp.cpp cpu/pthreads.cpp cpu/sequential.cpp
    CUDA naive.cu reference_gpu.cu register_tiled.cu tensor/mma.cu tiled.cu tuned.cu
         libraries/cublas.cpp libraries/cublas_tf32.cpp
    USES ${CMAKE_DL_LIBS})
if(WARPGLASS_CUDA)
    warpglass_hopper_sources(experiment_matmul tensor/warpgroups.cu)
    set_source_files_properties(tensor/mma.cu PROPERTIES COMPILE_OPTIONS "${WARPGLASS_TF32_PTX}")
endif()

# Without this program the mpi variant is skipped.
if(WARPGLASS_MPI)
    pkg_check_modules(OPENMPI IMPORTED_TARGET ompi-c)
endif()
if(WARPGLASS_MPI AND OPENMPI_FOUND)
    warpglass_program(warpglass-mpi-rank matrices.cpp cpu/mpi_rank.cpp USES OpenMP::OpenMP_CXX PkgConfig::OPENMPI)
    target_compile_definitions(warpglass-mpi-rank PRIVATE OMPI_SKIP_MPICXX)
    add_dependencies(experiment_matmul warpglass-mpi-rank)
endif()
