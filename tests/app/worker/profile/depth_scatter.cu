// A kernel of depth_subject.cu's in a module of its own, which is loaded only after other kernels were profiled.

extern "C" __global__ void scatter(float* y, unsigned count) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i * 33 % count] = i;  // uncoalesced
}
