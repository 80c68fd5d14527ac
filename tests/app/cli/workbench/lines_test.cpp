// --lines, PTX and SASS, on the real compiler.

#include "app/analysis/lines/line_reports.h"
#include "support/posix/files.h"
#include "tests/app/cli/workbench/own_code.h"

namespace warpglass::testing {
namespace {

using namespace ::testing;

/// Line 2 is inlined at line 7, and line 8 is far from both.
constexpr const char* inlining = R"(__device__ float twice(float x) {
    return __fmul_rn(x, 2.5F) - __fdividef(x, 2);
}
__global__ void kernel(const float* in, float* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float value = twice(in[i]);
    out[i] = value;
})";

class Assembly : public OwnCode {
protected:
    void SetUp() override {
        writeVariant("k.cu", "kernel<<<(rows * columns + 255) / 256, 256>>>(in, out, rows * columns);", inlining);
        ptx = call("check doubling/k.cu --ptx");
        if (ptx.errors.find("There is no nvcc") != std::string::npos) GTEST_SKIP() << "needs nvcc";
    }

    std::string cubin() const {
        for (const auto& file : std::filesystem::recursive_directory_iterator(folder / "cache")) {
            if (file.path().extension() == ".cubin") return readFile(file);
        }
        return "";
    }

    Exit ptx;
};

TEST_F(Assembly, PtxStandsUnderItsSourceLinesWithNoGpu) {
    EXPECT_EQ(ptx.status, 0) << ptx.errors;
    EXPECT_THAT(ptx.output, ContainsRegex("// 8: out\\[i\\] = value;[^/]*st.global.f32"));
    EXPECT_THAT(ptx.output, ContainsRegex("// 2: return __fmul_rn[^\n]*[^/]*mul.rn.f32"));
    EXPECT_THAT(ptx.output, Not(AnyOf(HasSubstr(".loc"), HasSubstr(folder.path().string()))));
}

TEST_F(Assembly, SassStandsUnderItsSourceLines) {
    const Exit sass = call("check doubling/k.cu --sass");
    if (sass.errors.find("SASS needs nvdisasm") != std::string::npos) GTEST_SKIP() << "needs nvdisasm";
    EXPECT_THAT(sass.output, ContainsRegex("// 8: out\\[i\\] = value;[^/]*STG"));
}

TEST_F(Assembly, TheLineTableKnowsWhereCodeWasInlined) {
    const std::string bytes = cubin();
    const lines::LineTable table(bytes);
    const std::string kernel = "_Z6kernelPKfPfi";
    const std::vector<std::string> files{"k.cu"};
    ASSERT_TRUE(table.has(kernel));
    EXPECT_FALSE(table.usesSharedMemory(kernel));
    std::vector<lines::InstructionProfile> instructions;
    for (std::uint64_t offset = 0; offset < 0x100; offset += 16)
        instructions.push_back({kernel, false, table.placesOf(kernel, offset), {{"wait", 1}}});
    const lines::KernelLines summed = lines::sumByLine(instructions, files).at(0);
    const auto at = [&](int line) { return *std::ranges::find(summed.lines, line, &lines::LineProfile::line); };
    ASSERT_THAT(summed.lines, IsSupersetOf({Field(&lines::LineProfile::line, 2), Field(&lines::LineProfile::line, 7)}));
    EXPECT_GT(at(2).ownSamples, 0);
    EXPECT_EQ(lines::samplesIn(at(7).stalls), at(7).ownSamples + at(2).ownSamples);
    EXPECT_THAT(summed.lines, Each(Field(&lines::LineProfile::file, "k.cu")));

    // No damage may crash it.
    for (std::size_t place = 0; place < bytes.size(); place += 3) {
        std::string damaged = bytes;
        damaged[place] = static_cast<char>(~damaged[place]);
        EXPECT_LT(lines::LineTable(damaged).placesOf(kernel, 0x80).size(), 100U);
    }
    EXPECT_TRUE(lines::LineTable(bytes.substr(0, bytes.size() / 2)).empty());
}

class LinesOnGpu : public OwnCode {
protected:
    void SetUp() override {
        if (!hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }

    static std::map<int, std::string> marksOf(const RecordedPoint& point) {
        std::map<int, std::string> marks;
        for (const analysis::MarginLine& line : analysis::marginOf(point).of(point.variant().sources.front())) {
            for (const analysis::Waste& waste : line.wastes) marks[line.line] += waste.mark;
        }
        return marks;
    }
};

TEST_F(LinesOnGpu, EachFaultIsMarkedAtItsLineAndSoundCodeIsNot) {
    const std::string launch = "kernel<<<(rows * columns + 1023) / 1024, 1024>>>(in, out, rows * columns);";
    const std::string opening =
        "__global__ void kernel(const float* in, float* out, int n) {\n"
        "const int t = threadIdx.x, i = blockIdx.x * 1024 + t, turned = t % 32 * 32 + t / 32;\n";
    writeVariant("sound.cu", launch, opening + "if (i < n) out[i] = 2 * in[i];\n}");
    writeVariant("scattered.cu", launch,
                 opening + "if (i - t + turned < n)\nout[i - t + turned] = 2 * in[i - t + turned];\n}");
    writeVariant("banks.cu", launch,
                 opening +
                     "__shared__ volatile float tile[1024];\nconst float x = in[min(i, n - 1)];\n"
                     "tile[turned] = x;\n__syncthreads(); if (i < n) out[i] = x + tile[turned];\n}");
    writeVariant("diverges.cu", launch,
                 opening +
                     "if (t % 32 < 9)\nfor (int k = 0; k < 40 + n % 2; ++k) __nanosleep(k % 2);\n"
                     "__syncwarp(); if (i < n) out[i] = 2 * in[i];\n}");
    const Recording recording = run("--lines --set rows=4096");
    EXPECT_EQ(exit.status, 0) << exit.errors;
    EXPECT_THAT(marksOf(pointOf(recording, "sound")), IsEmpty());
    EXPECT_THAT(marksOf(pointOf(recording, "scattered")), ElementsAre(Pair(4, "32 sectors where 4 would do")));
    EXPECT_THAT(marksOf(pointOf(recording, "banks")),
                ElementsAre(Pair(5, "32-way bank conflict"), Pair(6, "32-way bank conflict")));
    EXPECT_THAT(marksOf(pointOf(recording, "diverges")), Contains(Pair(4, "9 of 32 threads active")));
    const analysis::Margin sound = analysis::marginOf(pointOf(recording, "sound"));
    EXPECT_EQ(sound.hottest(), (lines::SourcePlace{"sound.cu", 3}));
    EXPECT_EQ(sound.note, "");
}

TEST_F(LinesOnGpu, EveryKernelOfARegionIsCountedEvenAfterAMemset) {
    writeVariant(
        "two.cu",
        "const int n = rows * columns; cudaMemsetAsync(out, 0, n * sizeof(float));"
        "add<<<(n + 255) / 256, 256>>>(in, out, n); addTurned<<<(n + 1023) / 1024, 1024>>>(in, out, n);",
        "__global__ void add(const float* in, float* out, int n) {\n"
        "const int i = blockIdx.x * 256 + threadIdx.x; if (i < n) out[i] += in[i];\n}\n"
        "__global__ void addTurned(const float* in, float* out, int n) {\n"
        "const int t = threadIdx.x, i = blockIdx.x * 1024 + t % 32 * 32 + t / 32; if (i < n) out[i] += in[i];\n}");
    const Recording recording = run("--lines --set rows=2048,4096");
    for (const auto& point : recording.points()) {
        if (point->point.variant != "two") continue;
        EXPECT_THAT(marksOf(*point), ElementsAre(Pair(5, "32 sectors where 4 would do")));
        EXPECT_THAT(analysis::marginOf(*point).note, Not(HasSubstr("not counted")));
    }
    EXPECT_THAT(pointOf(recording, "two"), endedAs(Status::Ok, IsEmpty()));
}

TEST_F(LinesOnGpu, AnArrayInLocalMemoryIsMarked) {
    writeVariant("spills.cu", "kernel<<<(rows * columns + 255) / 256, 256>>>(in, out, rows * columns, 2);",
                 "__global__ void kernel(const float* in, float* out, int n, int two) {\n"
                 "const int i = min(blockIdx.x * 256 + threadIdx.x, n - 1); float own[512];\n"
                 "for (int k = 0; k < 512; ++k) own[k] = in[i] * k;\nout[i] = own[two];\n}");
    EXPECT_THAT(marksOf(pointOf(run("--lines"), "spills")), Contains(Pair(3, HasSubstr("spills"))));
}

TEST_F(LinesOnGpu, ABuiltInVariantsInlinedCodeCountsAtItsCaller) {
    ASSERT_EQ(call("run transpose --variant tiled --set n=2048 --samples 3 --lines -o r.wglass").status, 0);
    const Recording recording = readRecording(folder / "r.wglass").recording;
    const analysis::Margin margin = analysis::marginOf(pointOf(recording, "tiled"));
    EXPECT_THAT(margin.hottest().value().file, EndsWith("shared_tile.cuh"));
    EXPECT_THAT(margin.of("gpu/experiments/transpose/tiled.cu"),
                Contains(Field(&analysis::MarginLine::share, Gt(0.8))));
}

TEST_F(LinesOnGpu, WithoutCuptiThePointsAreTimedAndTheMarginSaysWhy) {
    writeVariant("k.cu", "kernel<<<(rows * columns + 255) / 256, 256>>>(in, out, rows * columns);", inlining);
    const Recording recording = run("--lines", {"WARPGLASS_CUPTI=/no/such/library"});
    EXPECT_THAT(pointOf(recording, "k"), endedAs(Status::Ok, IsEmpty()));
    EXPECT_THAT(analysis::marginOf(pointOf(recording, "k")).note, HasSubstr("set WARPGLASS_CUPTI"));
}

}  // namespace

}  // namespace warpglass::testing
