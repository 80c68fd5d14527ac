#include "gpu/experiments/matmul/tensor/mma.cu"

// arithmetic: tf32
// needs: compute capability 8.0

#if __CUDA_ARCH_LIST__ == 900
#include "gpu/experiments/matmul/tensor/warpgroups.cu"
#endif

// REAL is a macro, from the parameter precision.
static Plan<REAL> plan;
static void* workspace;

extern "C" void setUp(const REAL*, const REAL*, REAL*, int n) {
#if __CUDA_ARCH_LIST__ == 900
    plan = fastestPlan(kernelsForHopper<REAL>(), n);
#else
    plan = fastestPlan(tensor::kernels<REAL>(), n);
#endif
    CUDA_CHECK(cudaMalloc(&workspace, plan.workspaceBytes()));
    plan.useWorkspace(workspace);
}

extern "C" void run(const REAL* a, const REAL* b, REAL* c, int) {
    plan.launch(a, b, c);
}

extern "C" void tearDown(const REAL*, const REAL*, REAL*, int) {
    cudaFree(workspace);
}
