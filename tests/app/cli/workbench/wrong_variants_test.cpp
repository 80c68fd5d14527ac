// A fast wrong kernel must never win.

#include "app/analysis/explain/answer.h"
#include "app/analysis/results/timing.h"
#include "tests/app/cli/workbench/own_code.h"

namespace warpglass::testing {
namespace {

using namespace ::testing;

using WrongVariants = OwnCode;

TEST_F(WrongVariants, AnOutputLeftUnwrittenIsWrongAndSaysWhere) {
    writeVariant("short.cpp", "for (int i = 0; i < (rows - 1) * columns; ++i) out[i] = 2 * in[i];");
    writeVariant("adding.cpp", "for (int i = 0; i < rows * columns; ++i) out[i] += 2 * in[i];");
    const Recording recording = run();
    const RecordedPoint& point = pointOf(recording, "short");
    EXPECT_THAT(point, endedAs(Status::Wrong, AllOf(HasSubstr("out[8064]"), HasSubstr("row 63"), HasSubstr("128 of"))));
    const ErrorMap& map = point.measurement.verdict.errorMap.value();
    EXPECT_THAT(map.wrong.front(), Each(0));
    EXPECT_THAT(map.wrong.back(), Each(Gt(0)));
    EXPECT_THAT(pointOf(recording, "adding"), endedAs(Status::Wrong, HasSubstr("out[0]")));
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.output, HasSubstr("No variant has a right result"));
}

TEST_F(WrongVariants, AnIntegerThatWasNeverSetSaysSo) {
    write("experiment.toml", R"(arguments = [
  { name = "total", type = "int", count = "1", role = "out" }, { name = "n", type = "int" }]
[parameters]
n = "64")");
    for (const auto& [name, body] :
         {std::pair("reference", "*total = n;"), {"empty", ""}, {"adding", "*total += n;"}, {"other", "*total = 7;"}})
        write(std::string(name) + ".cpp", std::string("extern \"C\" void run(int* total, int n) {") + body + "}");
    const Recording recording = run();
    EXPECT_THAT(pointOf(recording, "empty"), endedAs(Status::Wrong, HasSubstr("as an unwritten element is")));
    EXPECT_THAT(pointOf(recording, "adding"), endedAs(Status::Wrong, HasSubstr("without being set to 0")));
    EXPECT_THAT(pointOf(recording, "other"), endedAs(Status::Wrong, HasSubstr("is 7, and should be 64")));
}

TEST_F(WrongVariants, AFolderWithABuiltInNameIsNeverPassedOver) {
    std::filesystem::rename(folder / "doubling", folder / "scan");
    exit = call("run scan");
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.errors, HasSubstr("Write ./scan"));
}

TEST_F(WrongVariants, RememberingTheAnswerOrWorkingInSetUpIsWrong) {
    const std::string compute =
        "kept.resize(rows * columns); for (int i = 0; i < rows * columns; ++i) kept[i] = 2 * in[i];";
    const std::string copy = "for (int i = 0; i < rows * columns; ++i) out[i] = kept[i];";
    const std::string state = "#include <vector>\nstatic std::vector<float> kept;\n";
    writeVariant("memo.cpp", "if (kept.size() != 1UL * rows * columns) {" + compute + "}" + copy, state);
    writeVariant("early.cpp", copy, state + "extern \"C\" void setUp" + arguments + "{" + compute + "}");
    writeVariant("once.cpp", std::string("static bool done; if (done) return; done = true;") + rightBody);
    writeVariant("scratch.cpp", compute + copy,
                 state + "extern \"C\" void setUp" + arguments + "{ kept.reserve(rows * columns); }");
    const Recording recording = run();
    for (const char* const variant : {"memo", "early", "once"})
        EXPECT_THAT(pointOf(recording, variant), endedAs(Status::Wrong, HasSubstr("on other input"))) << variant;
    EXPECT_THAT(pointOf(recording, "scratch"), endedAs(Status::Ok, IsEmpty()));
}

TEST_F(WrongVariants, AChangedInputOrAWriteOutsideAnArrayNamesTheArgument) {
    writeVariant("changes.cpp", std::string(rightBody) + "const_cast<float*>(in)[5] = 0;");
    writeVariant("past.cpp", std::string(rightBody) + "out[rows * columns] = 0;");
    writeVariant("before.cpp", std::string(rightBody) + "out[-1] = 0;");
    const Recording recording = run();
    EXPECT_THAT(pointOf(recording, "changes"), endedAs(Status::Wrong, HasSubstr("input in, first at index 5")));
    EXPECT_THAT(pointOf(recording, "past"),
                endedAs(Status::Wrong, AllOf(HasSubstr("past the end of out"), HasSubstr("8192"))));
    EXPECT_THAT(pointOf(recording, "before"), endedAs(Status::Wrong, HasSubstr("before the start of out")));
}

TEST_F(WrongVariants, BeingRightOnlyAtMultiplesIsWrongUnlessTheFolderAsksForThem) {
    writeVariant("fours.cpp", "for (int i = 0; i < rows * columns / 4 * 4; ++i) out[i] = 2 * in[i];");
    EXPECT_THAT(pointOf(run(), "fours"), endedAs(Status::Wrong, HasSubstr("but not at columns = 5, rows = 3")));
    write("experiment.toml",
          spec.substr(0, spec.rfind("columns =")) + "columns = { values = \"128\", multiple = 4 }\n");
    EXPECT_THAT(pointOf(run(), "fours"), endedAs(Status::Ok, IsEmpty()));
}

TEST_F(WrongVariants, ACrashAHangAndAnExitEachFailAndTheRunGoesOn) {
    writeVariant("crashes.cpp", "*static_cast<volatile int*>(nullptr) = 1;");
    writeVariant("exits.cpp", "std::exit(0);", "#include <cstdlib>");
    writeVariant("hangs.cpp", "for (;;) pause();", "#include <unistd.h>");
    writeVariant("throws.cpp", "throw std::runtime_error(\"my own words\");", "#include <stdexcept>");
    writeVariant("works.cpp", rightBody);
    ASSERT_EQ(call("check doubling").status, 0);  // so that the timeout is not the compiler's
    const Recording recording = run("--timeout 3");
    EXPECT_THAT(pointOf(recording, "crashes"), endedAs(Status::Failed, HasSubstr("Segmentation fault")));
    EXPECT_THAT(pointOf(recording, "exits"), endedAs(Status::Failed, HasSubstr("exit")));
    EXPECT_THAT(pointOf(recording, "hangs"), endedAs(Status::Failed, HasSubstr("3 s")));
    EXPECT_THAT(pointOf(recording, "throws"), endedAs(Status::Failed, HasSubstr("my own words")));
    EXPECT_THAT(pointOf(recording, "works"), endedAs(Status::Ok, IsEmpty()));
}

TEST_F(WrongVariants, WhatAVariantPrintsIsShownCutShortAndNeverReachesTheProtocol) {
    writeVariant(
        "talks.cpp",
        std::string(R"(for (int i = 0; i < 20000; ++i) std::printf("line %d\n", i); std::getchar();)") + rightBody,
        "#include <cstdio>");
    const Recording recording = run();
    EXPECT_THAT(pointOf(recording, "talks"), endedAs(Status::Ok, IsEmpty()));
    EXPECT_THAT(pointOf(recording, "talks").output, AllOf(StartsWith("line 0\nline 1\n"), SizeIs(Lt(10'000))));
    EXPECT_THAT(exit.errors, HasSubstr("| line 1\n"));
}

TEST_F(WrongVariants, APointFarAboveTheRooflineIsFlaggedAndOneInTheCacheIsNot) {
    writeVariant("works.cpp", rightBody);
    const Recording measured = run();
    const auto answerFor = [&](double bytes) {
        RunHeader header = measured.header();
        header.machine.gpus = {{.cacheBytes = 50e6}};
        header.ceilings = {.bytesPerSecond = 1e12};
        PointResult result = static_cast<const PointResult&>(pointOf(measured, "works"));
        result.work = {.bytes = bytes, .amount = bytes};
        result.measurement = {.onGpu = true, .samplesNs = {bytes / 3000}};  // three times the ceiling
        const auto recording = std::make_shared<Recording>();
        recording->add(header);
        recording->add(result);
        const analysis::ResultSet resultSet({{recording}});
        return analysis::plainText(analysis::answer(resultSet, {}));
    };
    EXPECT_THAT(answerFor(1e9), HasSubstr("works beats the roofline"));
    EXPECT_THAT(answerFor(20e6), Not(HasSubstr("roofline")));
}

class WrongKernelsOnGpu : public OwnCode {
protected:
    void SetUp() override {
        if (!hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }

    /// The kernel has the variables in, out, n and i.
    void writeKernel(const std::string& name, const std::string& kernel,
                     const std::string& launch = usualLaunch) const {
        writeVariant(name + ".cu", "const int n = rows * columns;\n" + launch,
                     "#include <cstdio>\n__global__ void twice(const float* in, float* out, int n) {\nconst int i = "
                     "blockIdx.x * blockDim.x + threadIdx.x;\n" +
                         kernel + "\n}");
    }

    static constexpr const char* usualLaunch = "twice<<<(n + 255) / 256, 256>>>(in, out, n);";
    const std::string right = "if (i < n) out[i] = 2 * in[i];";
};

TEST_F(WrongKernelsOnGpu, EachMistakeIsCaughtWithItsCause) {
    writeKernel("right", right + R"(if (i == 0 && n == 8192) printf("from the GPU\n");)");
    writeKernel("unguarded", "out[i] = 2 * in[i];");
    writeKernel("rounds-down", right, "twice<<<max(n / 256, 1), 256>>>(in, out, n);");
    writeKernel("accumulates", "if (i < n) atomicAdd(out + i, 2 * in[i]);");
    writeKernel("in-place", right + "if (i < n) const_cast<float*>(in)[i] = 0;");
    writeKernel("huge-block", right, "twice<<<1, 2048>>>(in, out, n);");
    writeKernel("faults", "out[i + (1LL << 36)] = 1;");
    writeKernel("hangs", "while (*static_cast<const volatile float*>(in) < 9) {}");
    ASSERT_EQ(call("check doubling").status, 0);
    const Recording recording = run("--timeout 6");
    EXPECT_THAT(pointOf(recording, "right"), endedAs(Status::Ok, IsEmpty()));
    EXPECT_THAT(pointOf(recording, "right").output, StartsWith("from the GPU\n"));
    EXPECT_GT(pointOf(recording, "right").trace.eventCount(), 0);
    EXPECT_THAT(pointOf(recording, "unguarded"), endedAs(Status::Wrong, HasSubstr("past the end of out")));
    EXPECT_THAT(pointOf(recording, "rounds-down"), endedAs(Status::Wrong, HasSubstr("but not at")));
    EXPECT_THAT(pointOf(recording, "accumulates"), endedAs(Status::Wrong, HasSubstr("out[0]")));
    EXPECT_THAT(pointOf(recording, "in-place"), endedAs(Status::Wrong, HasSubstr("input in, first at index 0")));
    EXPECT_THAT(pointOf(recording, "huge-block"), endedAs(Status::Failed, HasSubstr("invalid")));
    EXPECT_THAT(pointOf(recording, "faults"), endedAs(Status::Failed, HasSubstr("illegal")));
    EXPECT_THAT(pointOf(recording, "hangs"), endedAs(Status::Failed, HasSubstr("6 s")));
}

TEST_F(WrongKernelsOnGpu, WorkOnAStreamOfItsOwnIsInsideTheTime) {
    const std::string slow = "for (const long long start = clock64(); clock64() - start < 4000000;) {}" + right;
    const std::string onStream = "twice<<<(n + 255) / 256, 256, 0, stream>>>(in, out, n);";
    writeKernel("plain", slow);
    writeKernel("own", slow,
                "static cudaStream_t stream; if (!stream) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);" +
                    onStream);
    writeKernel("per-thread", slow, "const cudaStream_t stream = cudaStreamPerThread;" + onStream);
    const Recording recording = run();
    for (const char* const variant : {"plain", "own", "per-thread"}) {
        EXPECT_THAT(pointOf(recording, variant), endedAs(Status::Ok, IsEmpty()));
        EXPECT_GT(analysis::timeNs(pointOf(recording, variant), analysis::Timing::Region), 1e6)
            << variant;  // no GPU has 4 GHz
    }
}

TEST_F(WrongKernelsOnGpu, TheSanitizerFindsARaceAndAStrayReadAtTheirLines) {
    writeKernel("right", right);
    writeKernel("races",
                "__shared__ volatile float last;\nlast = in[0];\nif (i < n) out[i] = 2 * in[i] + (last - in[0]);");
    writeKernel("peeks",
                "const float next = static_cast<const volatile float*>(in)[min(i + 1, n)];\nif (i < n) out[i] = next "
                "== 99 ? 0 : 2 * in[i];");
    ASSERT_THAT(run().points(), Each(Pointee(endedAs(Status::Ok, IsEmpty()))));
    const Recording recording = run("--sanitize");
    EXPECT_THAT(pointOf(recording, "right"), endedAs(Status::Ok, IsEmpty()));
    EXPECT_THAT(pointOf(recording, "races"),
                endedAs(Status::Wrong, AllOf(ContainsRegex("racecheck: a (read|write) at races.cu:[0-9]+ races with a"),
                                             HasSubstr("races.cu:5"))));
    EXPECT_THAT(pointOf(recording, "peeks"),
                endedAs(Status::Wrong, AllOf(HasSubstr("memcheck"), HasSubstr("peeks.cu:4"))));
}

}  // namespace

}  // namespace warpglass::testing
