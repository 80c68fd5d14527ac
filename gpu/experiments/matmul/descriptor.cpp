#include "gpu/harness/descriptor.h"

#include <algorithm>

#include "gpu/experiments/matmul/matrices.h"

namespace warpglass::matmul {
namespace {

using Names = std::vector<std::string>;

std::vector<Parameter> parameters() {
    return {
        {.name = "n",
         .label = "Size n",
         .help = "The rows and columns of each matrix",
         .defaults = "512",
         .minimum = 1,
         .maximum = largestN},
        {.name = "precision",
         .label = "Precision",
         .help = "A float holds 7 digits, a double 16, a half 3 and a bfloat16 2. The last two are for tensor cores",
         .type = ValueType::Word,
         .defaults = "float",
         .choices = {"float", "double", "half", "bfloat16"}},
        {.name = "memory",
         .label = "Memory",
         .help = "How the matrices reach the GPU. Unified memory moves inside the timed region, and copies before it",
         .type = ValueType::Word,
         .defaults = "explicit",
         .choices = {"explicit", "pinned", "unified", "unified-prefetch"},
         .shapesInput = false},
        {.name = "block",
         .label = "Block",
         .help = "Threads along each side of a square block",
         .defaults = "16",
         .choices = {16, 32},
         .shapesInput = false},
        {.name = "threads",
         .label = "Threads",
         .help = "CPU threads or MPI ranks. 0 takes one for every core",
         .defaults = "0",
         .minimum = 0,
         .maximum = 1024,
         .shapesInput = false},
        {.name = "input",
         .label = "Input",
         .help = "Random values on ±1, or row + column, whose product is known exactly",
         .type = ValueType::Word,
         .defaults = "random",
         .choices = {"random", "pattern"}},
        {.name = "backend",
         .label = "Backend",
         .help = "Where ArrayFire runs. auto takes CUDA where it can",
         .type = ValueType::Word,
         .defaults = "auto",
         .choices = {"auto", "cpu", "cuda"},
         .shapesInput = false},
    };
}

/// Fills in what the variants of a group have in common. Each lists only the parameters that it adds to the input's.
void addGroup(std::vector<Variant>& all, const std::string& group, Processor processor, std::vector<Variant> members) {
    for (Variant& variant : members) {
        variant.group = group;
        variant.processor = processor;
        if (processor == Processor::Cpu) variant.clock = Clock::Host;
        if (variant.timedRegion.empty()) {
            variant.timedRegion =
                processor == Processor::Gpu ? "the kernel, and moving unified memory to the GPU" : "the product";
        }
        variant.parameters.insert(variant.parameters.begin(), {"n", "precision", "input"});
        all.push_back(std::move(variant));
    }
}

/// A planned kernel's own listings, and then those that all of them share.
Names planned(Names sources) {
    sources.insert(sources.end(), {"planning/forecast.cuh", "planning/schedule.cuh", "planning/job.cuh",
                                   "planning/padding.cuh", "planning/plan.cuh", "vector.cuh"});
    return sources;
}

std::vector<Variant> variants() {
    std::vector<Variant> all;
    addGroup(all, "CPU", Processor::Cpu,
             {{.name = "sequential",
               .label = "One core",
               .method = "The textbook loop on one core",
               .sources = {"cpu/sequential.cpp", "cpu/textbook.h"}},
              {.name = "pthreads",
               .label = "POSIX threads",
               .method = "The textbook loop, a band of rows for each thread",
               .timedRegion = "the product, with creating and joining the threads",
               .parameters = {"threads"},
               .sources = {"cpu/pthreads.cpp", "cpu/textbook.h"}},
              {.name = "openmp",
               .label = "OpenMP",
               .method = "The textbook loop, its rows shared out by OpenMP",
               .parameters = {"threads"},
               .sources = {"cpu/openmp.cpp", "cpu/textbook.h"}},
              {.name = "mpi",
               .label = "MPI",
               .method = "The textbook loop on MPI ranks, with rows scattered and gathered",
               .timedRegion = "the product, with one message to the ranks and back",
               .parameters = {"threads"},
               .sources = {"cpu/mpi_rank.cpp", "cpu/textbook.h", "cpu/mpi.cpp"}},
              {.name = "openblas",
               .label = "OpenBLAS",
               .method = "The tuned CPU library",
               .parameters = {"threads"},
               .sources = {"cpu/openblas.cpp"}}});
    addGroup(all, "By hand", Processor::Gpu,
             {{.name = "naive",
               .label = "Naive kernel",
               .method = "One thread for each element",
               .parameters = {"memory", "block"},
               .sources = {"naive.cu", "gpu_trial.h"}},
              {.name = "tiled",
               .label = "Shared tiles",
               .method = "Tiles in shared memory, loaded once for a whole block",
               .parameters = {"memory", "block"},
               .sources = {"tiled.cu"}},
              {.name = "register-tiled",
               .label = "Register tiles",
               .method = "Sixteen elements for each thread, kept in registers",
               .parameters = {"memory", "block"},
               .sources = {"register_tiled.cu"}},
              {.name = "tuned",
               .label = "Tuned kernel",
               .method = "Warp tiles, vector loads and double buffering, in full precision",
               .parameters = {"memory"},
               .sources = planned({"tuned.cu"})}});
    addGroup(all, "Library", Processor::Gpu,
             {{.name = "cublas",
               .label = "cuBLAS",
               .method = "GEMM in the precision of the matrices, with TF32 off",
               .parameters = {"memory"},
               .sources = {"libraries/cublas.cpp"}}});
    addGroup(all, "Library", Processor::Either,
             {{.name = "auto",
               .label = "Best library",
               .method = "cuBLAS where there is a GPU, and OpenBLAS elsewhere",
               .sources = {"auto.h", "libraries/cublas.cpp", "cpu/openblas.cpp"}},
              {.name = "arrayfire",
               .label = "ArrayFire",
               .method = "ArrayFire's matmul through its unified library, where that is installed",
               .clock = Clock::Host,
               .parameters = {"backend"},
               .sources = {"libraries/arrayfire.cpp", "libraries/arrayfire_api.h"}}});
    addGroup(all, "Tensor cores", Processor::Gpu,
             {{.name = "tensor-mma",
               .label = "mma.sync (float as TF32)",
               .method = "Tensor cores by hand, as on a GeForce card. Floats get reduced precision",
               .parameters = {"memory"},
               .sources = planned({"tensor/mma.cuh", "tensor/pieces.cuh", "tensor/mma.cu"})},
              {.name = "tensor",
               .label = "Tensor cores (float as TF32)",
               .method = "Tensor cores by hand, with an H100's own instructions there. Floats get reduced precision",
               .parameters = {"memory"},
               .sources = planned({"tensor/mma.cuh", "tensor/pieces.cuh", "tensor/mma.cu", "tensor/warpgroups.cuh",
                                   "tensor/in_tf32.cuh", "tensor/in_16_bits.cuh", "tensor/wgmma.cuh",
                                   "tensor/hopper.cuh", "tensor/warpgroups.cu"})},
              {.name = "cublas-tf32",
               .label = "cuBLAS (TF32)",
               .method = "SGEMM on tensor cores, in reduced precision. Float only",
               .parameters = {"memory"},
               .sources = {"libraries/cublas_tf32.cpp", "libraries/cublas.cpp"}}});
    return all;
}

std::vector<Preset> presets() {
    Names every;
    for (const Variant& variant : variants()) every.push_back(variant.name);
    return {
        {.name = "quick",
         .label = "Quick",
         .help = "From one core to cuBLAS. The core drops out where it would pass the budget",
         .variants = {"sequential", "naive", "tiled", "tuned", "cublas"},
         .values = {{"n", "16..2048:x2"}},
         .options = {.budgetSeconds = 0.5}},
        {.name = "published",
         .label = "Published",
         .help = "Up to n = 2048 from a cold start, beside the published times. One core takes minutes",
         .variants = {"sequential", "openmp", "naive"},
         // The study's rows for double are from pinned memory.
         .values = {{"n", "128..2048:x2"}, {"precision", "float,double"}, {"memory", "explicit,pinned,unified"}},
         .options = {.samples = 3, .budgetSeconds = 180, .coldStart = true}},
        {.name = "published-512",
         .label = "Published, n = 512",
         .help = "The pattern, whose corners show the rounding error, beside the published times",
         .variants = {"sequential", "naive", "tiled", "arrayfire"},
         .values = {{"n", "512"}, {"input", "pattern"}, {"backend", "cpu,cuda"}}},
        {.name = "class",
         .label = "For a class",
         .help = "Every variant in float and double, up to n = 8192. CPU loops drop out as they grow slow",
         .variants = every,
         .values = {{"n", "16,64,256..8192:x2"}, {"precision", "float,double"}},
         .options = {.samples = 7, .budgetSeconds = 0.4}},
        {.name = "precisions",
         .label = "Precisions",
         .help = "What fewer digits buy on the tensor cores, and what error they leave",
         .variants = {"tensor", "cublas"},
         .values = {{"n", "256..8192:x2"}, {"precision", "double,float,half,bfloat16"}},
         .options = {.samples = 7, .budgetSeconds = 0.4}},
        {.name = "memory",
         .label = "Kinds of memory",
         .help = "What each way of reaching the GPU costs",
         .variants = {"tiled", "cublas"},
         .values = {{"n", "64..4096:x4"}, {"memory", "explicit,pinned,unified,unified-prefetch"}},
         .options = {.samples = 7, .budgetSeconds = 0.4}},
    };
}

std::vector<Publication> publications() {
    constexpr double nsPerSecond = 1e9;
    constexpr double nsPerMs = 1e6;
    return {
        // Its GPU times are nearly the same at every size, as the cost of starting CUDA is.
        {.preset = "published",
         .source = "The README of the project CUDA-matrix-Multiplication",
         .hardware = "not stated",
         .file = "matmul.csv",
         .figures = {{"seconds", "cold_ns", nsPerSecond, {"naive"}},
                     {"seconds", "median_ns", nsPerSecond, {"sequential", "openmp"}}}},
        {.preset = "published-512",
         .source = "github.com/billforsternz/gpu-experiments",
         .hardware = "GeForce GT 740M, Core i5-3230M",
         .file = "matmul-512.csv",
         .figures = {{"ms", "median_ns", nsPerMs},
                     {"ms_with_transfers", "end_to_end_ns", nsPerMs},
                     {"first", "first"},
                     {"last", "last"}}},
    };
}

bool onTensorCoresByHand(const Point& point) {
    return point.variant == "tensor" || point.variant == "tensor-mma";
}

/// cuBLAS multiplies doubles on the tensor cores where the GPU can, which loses no precision.
Arithmetic arithmeticOf(const Point& point) {
    const std::string& variant = point.variant;
    const std::string precision = point.word("precision");
    if (precision == "half") return Arithmetic::Fp16Tensor;
    if (precision == "bfloat16") return Arithmetic::Bf16Tensor;
    if (onTensorCoresByHand(point) || variant == "cublas-tf32")
        return precision == "float" ? Arithmetic::Tf32Tensor : Arithmetic::Fp64Tensor;
    if (precision == "float") return Arithmetic::Fp32;
    return variant == "cublas" || variant == "auto" || variant == "arrayfire" ? Arithmetic::Fp64Tensor
                                                                              : Arithmetic::Fp64;
}

Work work(const Point& point) {
    const double n = point.real("n");
    const std::string precision = point.word("precision");
    const double elementBytes = precision == "double" ? 8 : precision == "float" ? 4 : 2;
    const double matrixBytes = n * n * elementBytes;
    const double referenceBytes = n * n * sizeof(double);
    const double referenceFactorBytes = 2 * n * n * std::max(elementBytes, 4.0);  // its own A and B, in float at least
    const bool mayPad = (onTensorCoresByHand(point) || point.variant == "tuned") && point.integer("n") % 8 != 0;
    const bool ownHostMemory = point.settings.contains("memory") && point.word("memory") != "explicit";
    const bool onCpu = point.settings.contains("backend") && point.word("backend") == "cpu";
    const double flops = 2 * n * n * n;
    return {.flops = flops,
            .bytes = 3 * matrixBytes,
            .amount = flops,
            .deviceBytes = onCpu ? 0 : (mayPad ? 5 : 3) * matrixBytes + referenceFactorBytes + referenceBytes,
            .hostBytes =
                (ownHostMemory ? 6 : 3) * matrixBytes + referenceBytes + (elementBytes == 2 ? referenceFactorBytes : 0),
            .arithmetic = arithmeticOf(point)};
}

}  // namespace

Experiment experiment() {
    return {{.name = "matmul",
             .title = "Matrix multiplication",
             .question = "From one CPU core to tensor cores: what multiplies matrices fastest?",
             .baseline = "sequential",
             .throughputUnit = "FLOP/s",
             .parameters = parameters(),
             .variants = variants(),
             .presets = presets(),
             .outputs = {{"first", "First element"}, {"last", "Last element"}},
             .publications = publications()},
            work,
            {{"n", "128"}},
            "n",
            {.variants = {"sequential", "naive", "tuned", "cublas", "tensor"},
             .baseline = "naive",
             .focus = {{"n", 4096}}}};
}

}  // namespace warpglass::matmul
