#include "gpu/experiments/matmul/tuned.cu"

// REAL is a macro, from the parameter precision.
static Plan<REAL> plan;
static void* workspace;

extern "C" void setUp(const REAL*, const REAL*, REAL*, int n) {
    plan = fastestPlan(tuned::kernels<REAL>(), n);
    CUDA_CHECK(cudaMalloc(&workspace, plan.workspaceBytes()));
    plan.useWorkspace(workspace);
}

extern "C" void run(const REAL* a, const REAL* b, REAL* c, int) {
    plan.launch(a, b, c);
}

extern "C" void tearDown(const REAL*, const REAL*, REAL*, int) {
    cudaFree(workspace);
}
