// On an H100, leave both the copying and the multiplying to hardware that works while the threads wait.
//
// One thread asks the copy engine for whole tiles, which it fills with zeros beyond the edges. A warpgroup of four
// warps starts up to 262,144 multiply-adds with one instruction, which reads straight from shared memory. Between the
// two stands a ring of tiles, with barriers that say which are full and which are free. The supply runs ahead, so the
// next task's tiles arrive while this one's sums are stored.
//
// The tensor cores now take values faster than the L2 cache gives them. So two blocks with neighbouring tiles may form
// a cluster: each fetches half of the factor that both need, and the copy engine delivers it to both.
//
// M, the method, is what depends on the type. See in_tf32.cuh and in_16_bits.cuh.

#pragma once

#include "gpu/experiments/matmul/planning/plan.cuh"
#include "gpu/experiments/matmul/tensor/wgmma.cuh"

namespace warpglass::matmul::warpgroups {

constexpr int threadsPerWarpgroup = 4 * cuda::lanesPerWarp;

// The block's pair of tiles number p goes to stage p % stages, in round p / stages of that stage's barriers.
template <class M>
struct Ring {
    typename M::Tiles tiles[M::stages];
    typename M::Outbox outbox;
    hopper::Barrier filled[M::stages];
    hopper::Barrier emptied[M::stages];
};

template <class M>
__device__ Place cornerOf(const Task& task) {
    const int rank = blockIdx.x % M::blocks;
    return {(task.tileRow * M::blocksDown + rank % M::blocksDown) * M::rows,
            (task.tileColumn * M::blocksAcross + rank % M::blocksAcross) * M::columns};
}

template <class M>
__device__ void supply(Ring<M>& ring, const hopper::Maps& maps, const Schedule& schedule) {
    unsigned pair = 0;
    for (int turn = 0; const Task task = schedule.task(blockIdx.x / M::blocks, turn); ++turn) {
        const Place corner = cornerOf<M>(task);
        for (int step = task.firstStep; step < task.endStep; ++step, ++pair) {
            const int stage = pair % M::stages;
            if (pair >= M::stages) ring.emptied[stage].waitForEndOf(pair / M::stages - 1);
            ring.filled[stage].arriveAndExpect(sizeof(typename M::Tiles));
            M::startCopies(ring.tiles[stage], maps, corner, step * M::depth, ring.filled[stage]);
        }
    }
}

template <class M, class T>
__device__ void multiply(Ring<M>& ring, const hopper::Maps& maps, const Job<T>& job) {
    // Every block of the cluster writes to this stage, so each is told.
    const auto release = [&](unsigned pair) {
        const int lane = threadIdx.x % cuda::lanesPerWarp;
        hopper::Barrier& emptied = ring.emptied[pair % M::stages];
        if (lane < M::blocks) M::blocks == 1 ? emptied.arrive() : emptied.arriveIn(lane);
    };

    unsigned pair = 0;
    for (int turn = 0; const Task task = job.schedule.task(blockIdx.x / M::blocks, turn); ++turn) {
        float sums[M::rows * M::columns / M::threads] = {};
        for (int step = task.firstStep; step < task.endStep; ++step, ++pair) {
            ring.filled[pair % M::stages].waitForEndOf(pair / M::stages);
            M::startProducts(sums, ring.tiles[pair % M::stages]);
            hopper::waitForProducts<M::stepsInFlight>(sums);
            if (step - task.firstStep >= M::stepsInFlight) release(pair - M::stepsInFlight);
        }
        if constexpr (M::stepsInFlight > 0) {
            hopper::waitForProducts<0>(sums);
            release(pair - 1);
        }
        if (collectSums<M::threads, M::blocks>(sums, job, task)) {
            M::store(sums, ring.outbox, maps, job, cornerOf<M>(task));
        }
    }
    hopper::waitForStores<0>();
}

// The last warpgroup is the supply.
template <class M, class T>
__global__ void __launch_bounds__(M::threads + threadsPerWarpgroup, 1)
    multiplyByWarpgroups(const __grid_constant__ hopper::Maps maps, const __grid_constant__ Job<T> job) {
    extern __shared__ __align__(1024) char ringMemory[];  // the swizzle repeats every 1,024 bytes
    auto& ring = *reinterpret_cast<Ring<M>*>(ringMemory);
    if (threadIdx.x == M::threads) hopper::prefetch(maps.a), hopper::prefetch(maps.b);
    if (threadIdx.x < M::stages) {
        ring.filled[threadIdx.x].init(1);
        ring.emptied[threadIdx.x].init(M::blocks * M::threads / cuda::lanesPerWarp);
    }
    M::blocks == 1 ? __syncthreads() : hopper::syncCluster();

    constexpr bool shortOfRegisters = M::rows * M::columns == 256 * 128;
    if (threadIdx.x < M::threads) {
        if constexpr (shortOfRegisters) hopper::growRegistersTo<232>();
        multiply(ring, maps, job);
    } else {
        if constexpr (shortOfRegisters) hopper::shrinkRegistersTo<40>();
        if (threadIdx.x == M::threads) supply(ring, maps, job.schedule);
    }
    if constexpr (M::blocks > 1) hopper::syncCluster();  // the other block may still arrive at our barriers
}

template <class M, class T>
void launch(const Job<T>& job) {
    cudaLaunchAttribute cluster{cudaLaunchAttributeClusterDimension};
    cluster.val.clusterDim = {M::blocks, 1, 1};
    const cudaLaunchConfig_t how{dim3(job.schedule.workers * M::blocks),
                                 dim3(M::threads + threadsPerWarpgroup),
                                 sizeof(Ring<M>),
                                 nullptr,
                                 &cluster,
                                 M::blocks > 1};
    CUDA_CHECK(cudaLaunchKernelEx(&how, multiplyByWarpgroups<M, T>, M::describe(job), job));
}

template <class M, class T = typename M::Element>
Kernel<T> kernel(Costs costs) {
    return {{M::rows * M::blocksDown, M::columns * M::blocksAcross, M::depth, 1, M::blocks, costs},
            widest<T>,
            reinterpret_cast<const void*>(multiplyByWarpgroups<M, T>),
            sizeof(Ring<M>),
            launch<M, T>};
}

}  // namespace warpglass::matmul::warpgroups
