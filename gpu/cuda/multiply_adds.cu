#include "gpu/cuda/peaks.h"

namespace warpglass::cuda {
namespace {

constexpr int threadsPerBlock = 256;
constexpr int chains = 8;  // each waits only for itself, so the units never idle
constexpr int stepsPerRound = 32;

template <class T>
__global__ void multiplyAdds(T* never, T factor, int rounds) {
    T values[chains];
    for (int chain = 0; chain < chains; ++chain) values[chain] = threadIdx.x + chain;
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int step = 0; step < stepsPerRound; ++step) {
            for (T& value : values) value = value * factor + factor;
        }
    }
    // The compiler cannot know that the sum is positive, and so must keep the work.
    T sum = 0;
    for (const T value : values) sum += value;
    if (sum < 0) *never = sum;
}

}  // namespace

template <class T>
double launchMultiplyAdds(T* never, int blocks, int rounds) {
    multiplyAdds<<<blocks, threadsPerBlock>>>(never, T(0.5), rounds);
    CUDA_CHECK_LAUNCH();
    return 2.0 * blocks * threadsPerBlock * rounds * stepsPerRound * chains;
}

template double launchMultiplyAdds(float*, int, int);
template double launchMultiplyAdds(double*, int, int);

}  // namespace warpglass::cuda
