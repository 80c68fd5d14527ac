// The whole way from the command line to CUPTI and back.

#include <map>

#include <gmock/gmock.h>

#include "app/analysis/reports/report_registry.h"
#include "profiling/symbols/symbol.h"
#include "tests/app/cli/worker_calls.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace reports;
using namespace symbols;
using namespace ::testing;

class CommandLineOnGpu : public WorkerCalls {
protected:
    void SetUp() override {
        if (!hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }

    /// Expects that it exits with 0.
    Recording run(const std::string& arguments, const Words& environment = {}) const {
        const Exit exit = call("run " + arguments + " -o r.wglass", environment);
        EXPECT_EQ(exit.status, 0) << exit.errors;
        return readRecording(folder / "r.wglass").recording;
    }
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
        EXPECT_GE(megabytes["[CUDA memcpy Unified Host-to-Device]"], 2 * matrixMegabytes) << toString(point->point);
        EXPECT_GE(megabytes["[CUDA memcpy Unified Device-to-Host]"], matrixMegabytes) << toString(point->point);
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
        EXPECT_EQ(kernels, 32 * 8) << toString(point->point);
    }
}

double figure(const Recording& recording, const std::string& name, std::size_t point, const std::string& column) {
    const ResultSet resultSet({{std::make_shared<Recording>(recording)}});
    const Table table = report(resultSet, name, {&resultSet.points().at(point), 1});
    return numberIn(table.rows.at(0).at(table.columnIndex(column).value())).value();
}

TEST_F(CommandLineOnGpu, CountersShowWhatEachTransposeDoesWrong) {
    const Recording recording = run("transpose --variant naive,tiled,padded --set n=2048 --samples 3 --counters");
    if (recording.points().at(0)->counters->refused) GTEST_SKIP() << recording.points()[0]->counters->problem;
    EXPECT_NEAR(figure(recording, "counters", 0, "store_sectors_per_request"), 32, 1);
    EXPECT_NEAR(figure(recording, "counters", 1, "store_sectors_per_request"), 4, 0.1);
    // Each warp reads a column of the tile from one bank, which takes 31 more trips.
    constexpr double repeats = 2048.0 * 2048 / 32 * 31;
    EXPECT_NEAR(figure(recording, "counters", 1, "load_bank_conflicts"), repeats, 0.05 * repeats);
    EXPECT_LT(figure(recording, "counters", 2, "load_bank_conflicts"), 0.05 * repeats);
    EXPECT_EQ(figure(recording, "occupancy", 2, "shared_bytes_per_block"), 32 * 33 * 4);
}

TEST_F(CommandLineOnGpu, WithoutCountersAllElseWorks) {
    const Recording recording = run("transpose --variant naive --set n=64,128 --samples 3 --counters --no-trace",
                                    {"WARPGLASS_CUPTI=/no/such/libcupti.so"});
    for (const auto& point : recording.points()) {
        EXPECT_EQ(point->status, Status::Ok);
        EXPECT_THAT(point->counters->problem, HasSubstr("WARPGLASS_CUPTI"));
    }
    EXPECT_THAT(recording.notices(), SizeIs(1));
}

TEST_F(CommandLineOnGpu, CeilingsAreMeasuredAndLocalMemoryIsSeen) {
    const Recording recording = run("inversion --variant generic --set n=20 --set batch=1000 --samples 3");
    EXPECT_GT(recording.header().ceilings.bytesPerSecond, 1e10);
    EXPECT_GT(figure(recording, "roofline", 0, "ceiling_flops_per_second"), 1e11);
    EXPECT_LT(figure(recording, "roofline", 0, "percent_of_limit"), 100);
    // Its column of the inverse is an array that is indexed at run time.
    EXPECT_GT(figure(recording, "occupancy", 0, "local_bytes_per_thread"), 0);
}

}  // namespace
}  // namespace warpglass::testing
