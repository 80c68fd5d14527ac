// The whole way from the command line to CUPTI and back.

#include <map>

#include <gmock/gmock.h>

#include "app/analysis/reports.h"
#include "profiling/table/symbol.h"
#include "support/child_process.h"
#include "tests/app/programs.h"

namespace warpglass::testing {
namespace {

using namespace ::testing;

class CommandLineOnGpu : public Test {
protected:
    void SetUp() override {
        if (call("doctor").output.find("GPU 0") == std::string::npos) GTEST_SKIP() << "needs an NVIDIA GPU";
    }

    Exit call(const std::string& arguments, const Words& environment = {}) const {
        return runToEnd(folder, splitWords("warpglass-worker " + arguments), environment);
    }

    /// Expects that it exits with 0.
    Recording run(const std::string& arguments, const Words& environment = {}) const {
        const Exit exit = call("run " + arguments + " -o r.wglass", environment);
        EXPECT_EQ(exit.status, 0) << exit.errors;
        return readRecording(folder / "r.wglass").recording;
    }

    const TemporaryFolder folder;
};

std::map<std::string, double> columnOf(const RecordedPoint& point, const std::string& summary,
                                       const std::string& column) {
    const Table table = findSummary(summary)->of(point.trace);
    std::map<std::string, double> values;
    for (const Row& row : table.rows)
        values[bareSymbol(std::get<std::string>(row.back()))] +=
            numberIn(row[table.columnIndex(column).value()]).value();
    return values;
}

TEST_F(CommandLineOnGpu, ThePublishedRegressionShowsItsKernelsAndTheFirstCall) {
    const Recording recording = run("regression --preset published --variant shared,cublas-asum");
    const RecordedPoint& shared = *recording.points().at(0);
    EXPECT_EQ(shared.status, Status::Ok);
    EXPECT_EQ(recording.points().at(1)->status, Status::Wrong);
    EXPECT_THAT(columnOf(shared, "cuda_gpu_kern_sum", "Instances"),
                ElementsAre(Pair("calculatePartialCoefficients", 1), Pair("calculatePartialMSE", 1),
                            Pair("calculatePartialSums", 1), Pair("makePredictions", 1)));
    EXPECT_GT(columnOf(shared, "cuda_api_sum", "Time (%)").at("cudaMalloc"), 50);
    EXPECT_EQ(shared.trace.losses(), Losses());
}

TEST_F(CommandLineOnGpu, EveryPageMigrationIsInTheMemoryTable) {
    const Recording recording =
        run("matmul --variant tiled --set n=512 --set memory=unified,unified-prefetch --set block=16,32 --samples 1");
    ASSERT_EQ(recording.points().size(), 4);
    constexpr double matrixMegabytes = 512 * 512 * 4 / 1e6;
    for (const auto& point : recording.points()) {
        auto megabytes = columnOf(*point, "cuda_gpu_mem_size_sum", "Total (MB)");
        EXPECT_GE(megabytes["[CUDA memcpy Unified Host-to-Device]"], 2 * matrixMegabytes) << spell(point->point);
        EXPECT_GE(megabytes["[CUDA memcpy Unified Device-to-Host]"], matrixMegabytes) << spell(point->point);
    }
}

TEST_F(CommandLineOnGpu, WithoutCuptiPointsAreStillTimedAndSayWhyTheyHaveNoTables) {
    const Recording recording =
        run("regression --variant fused --set points=100,200", {"WARPGLASS_CUPTI=/nonexistent"});
    EXPECT_THAT(recording.notices(), ElementsAre(HasSubstr("CUPTI cannot be loaded")));
    EXPECT_EQ(recording.points().at(1)->status, Status::Ok);
    EXPECT_THAT(recording.points().at(1)->traceNote, HasSubstr("WARPGLASS_CUPTI"));
}

TEST_F(CommandLineOnGpu, APointTooLargeForTheCardIsSkippedAndTheSweepGoesOn) {
    const Recording recording = run("inversion --variant register --set n=32 --set batch=100M,7");
    EXPECT_EQ(recording.points().at(0)->status, Status::Skipped);
    EXPECT_THAT(recording.points().at(0)->reason, HasSubstr("of GPU memory"));
    EXPECT_EQ(recording.points().at(1)->status, Status::Ok);
}

TEST_F(CommandLineOnGpu, AGraphsKernelsAreTracedOneByOne) {
    const Recording recording = run("graph-length --set length=1,16 --set solves=32 --samples 1");
    ASSERT_EQ(recording.points().size(), 4);
    for (const auto& point : recording.points()) {
        double kernels = 0;
        for (const auto& [name, instances] : columnOf(*point, "cuda_gpu_kern_sum", "Instances")) kernels += instances;
        EXPECT_EQ(kernels, 32 * 8) << spell(point->point);
    }
}

}  // namespace
}  // namespace warpglass::testing
