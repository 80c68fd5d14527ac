#include "gpu/cuda/grid.h"
#include "gpu/experiments/inversion/gpu_trial.h"
#include "gpu/experiments/inversion/kernel.h"

namespace warpglass::inversion {
namespace {

/// A variant that is one kernel of ours.
template <class T>
class KernelTrial : public GpuTrial<T> {
public:
    KernelTrial(const Setup<T>& setup, const Kernel<T>& kernel) : GpuTrial<T>(setup), kernel_(kernel) {}

    std::vector<Phase> phases() override { return {phase("invert", /*factoriseOnly=*/false)}; }

protected:
    Phase phase(const std::string& name, bool factoriseOnly) {
        return {name, [this, factoriseOnly] { launch(factoriseOnly); }};
    }

private:
    void launch(bool factoriseOnly) {
        Job<T> job{this->matrices.data(), this->inverses.data(), this->n(), this->count(), factoriseOnly};
        void* argument = &job;
        CUDA_CHECK(cudaLaunchKernel(reinterpret_cast<const void*>(kernel_.function),
                                    cuda::blocksFor(job.count, kernel_.matricesPerBlock), kernel_.threadsPerBlock,
                                    &argument, kernel_.sharedBytes, nullptr));
    }

    Kernel<T> kernel_;
};

/// One kernel does both phases, so the split between them comes from a run that leaves early.
template <class T>
class LuTrial final : public KernelTrial<T> {
public:
    using KernelTrial<T>::KernelTrial;

    std::vector<Phase> phases() override { return {this->phase("factorise and invert", false)}; }
    std::vector<Phase> partialRuns() override { return {this->phase("factorise", true), this->phase("invert", false)}; }
};

}  // namespace

template <class T>
std::unique_ptr<Trial> makeTrial(const Setup<T>& setup, const Point& point) {
    const int n = setup.matrices.n();
    const auto lu = [&](KernelFunction<T> function) {
        const int block = static_cast<int>(point.integer("block"));
        return std::make_unique<LuTrial<T>>(setup, luKernel(function, n, block));
    };
    const auto gaussJordan = [&](const Kernel<T>& kernel) { return std::make_unique<KernelTrial<T>>(setup, kernel); };

    if (point.variant == "generic") return lu(genericFunction<T>());
    if (point.variant == "templated") return lu(templatedFunction<T>(n));
    if (point.variant == "swizzled") return lu(swizzledFunction<T>(n));
    if (point.variant == "shuffled") return lu(shuffledFunction<T>(n));
    if (point.variant == "serial-pivot") return lu(serialPivotFunction<T>(n));
    if (point.variant == "parallel-pivot") return lu(parallelPivotFunction<T>(n));
    if (point.variant == "register") return gaussJordan(registerKernel<T>(n));
    if (point.variant == "register-no-pivot") return gaussJordan(registerNoPivotKernel<T>(n));
    if (point.variant == "cublas") return makeCublas(setup);
    if (point.variant == "cublas-no-pivot") return makeCublasNoPivot(setup);
    if (point.variant == "cublas-matinv") return makeCublasMatinv(setup);
    throw Skip("This build has no such variant");
}

template std::unique_ptr<Trial> makeTrial(const Setup<float>&, const Point&);
template std::unique_ptr<Trial> makeTrial(const Setup<double>&, const Point&);

}  // namespace warpglass::inversion
