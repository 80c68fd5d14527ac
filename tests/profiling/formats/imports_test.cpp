#include <algorithm>
#include <cstdlib>

#include <gmock/gmock.h>

#include "app/analysis/reports/report_registry.h"
#include "profiling/table/csv.h"
#include "support/posix/child_process.h"
#include "support/posix/files.h"
#include "tests/profiling/formats/made_up_files.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace wire;
using namespace ::testing;
namespace fs = std::filesystem;
using Cells = std::vector<std::vector<std::string>>;

class Imports : public Test {
protected:
    Exit run(Words arguments, const Words& environment = {}) {
        arguments.insert(arguments.begin(), "warpglass-worker");
        return runToEnd(folder, arguments, environment);
    }

    Cells cellsOf(const fs::path& file, const std::string& report) {
        const Exit exit = run({"stats", file, "--report", report, "--format", "csv"});
        EXPECT_EQ(exit.status, 0) << exit.errors;
        return parseCsv(exit.output);
    }

    /// An nsys on PATH that runs this.
    Words withNsys(const std::string& script) {
        fs::permissions(folder.write("nsys", "#!/bin/sh\n" + script), fs::perms::owner_all);
        return {"PATH=" + folder.path().string() + ":/usr/bin:/bin", "TMPDIR=" + folder.path().string()};
    }

    /// No file that the commands can write from this one holds the word.
    void expectNoCanary(const fs::path& file) {
        ASSERT_THAT(readFile(file), HasSubstr("canary"));
        std::string reports;
        for (const std::string& name : traceReportNames()) reports += (reports.empty() ? "" : ",") + name;
        for (const char* const format : {"table", "csv", "json"}) {
            const Exit exit = run({"stats", file, "--report", reports, "--format", format});
            EXPECT_EQ(exit.status, 0) << exit.errors;
            EXPECT_THAT(exit.output + exit.errors, Not(HasSubstr("canary")));
        }
        for (const char* const output : {"out.json", "out.sqlite", "out.wglass"}) {
            EXPECT_EQ(run({"export", file, "-o", output}).status, 0);
            EXPECT_THAT(readFile(folder / output), Not(HasSubstr("canary")));
        }
        FrameReader frames;
        frames.feed(readFile(folder / "out.wglass"));
        while (const std::optional<Frame> frame = frames.next())
            EXPECT_THAT(frame->payload(), Not(HasSubstr("canary")));
    }

    TemporaryFolder folder;
};

TEST_F(Imports, OnlyWhatEventsReferToReachesAnOutput) {
    expectNoCanary(madeUpExport(folder));
    expectNoCanary(fixtures / "made-up-pytorch.json");
}

TEST_F(Imports, ARecordingOfAnImportedFileHasTheSameReports) {
    const fs::path file = madeUpExport(folder);
    ASSERT_EQ(run({"export", file, "-o", "kept.wglass"}).status, 0);
    for (const std::string& name : traceReportNames()) EXPECT_EQ(cellsOf("kept.wglass", name), cellsOf(file, name));
    EXPECT_EQ(readRecording(folder / "kept.wglass").recording.programHeader().importedFrom, "Nsight Systems export");
}

TEST_F(Imports, FilesOfAnyKindAddUpAndDamageIsTold) {
    std::string trace = madeUpPytorchTrace();
    folder.write("rank0", trace);
    folder.write("rank1", trace.replace(trace.find("1000005"), 1, "?"));
    const Exit exit =
        run({"stats", "rank0", "rank1", madeUpExport(folder), "--report", "cuda_api_sum", "--format", "csv"});
    EXPECT_THAT(exit.output, HasSubstr("\n100.0,8310,4,"));
    EXPECT_THAT(exit.errors, AllOf(HasSubstr("Skipped 1 event of rank1"), HasSubstr("1 record lost")));
    EXPECT_EQ(exit.status, 2);
}

TEST_F(Imports, APipeOfAnyFormatReadsAsItsFileDoes) {
    const auto inShell = [&](const std::string& script, const fs::path& file) {
        ChildProcess shell({"bash", "-c", "cd \"$2\"; export TMPDIR=$2; " + script,
                            programFolder() / "warpglass-worker", file, folder.path()});
        std::string output;
        while (const std::optional<std::string> more = shell.read(std::chrono::seconds(1))) output += *more;
        EXPECT_THAT(shell.finish(std::chrono::seconds(10)), StartsWith("ended with status 0")) << script << file;
        return output;
    };
    for (const fs::path& file : {madeUpExport(folder), fixtures / "made-up-pytorch.json", fixtures / "format-1.wglass",
                                 fixtures / "format-1-program.wglass", fixtures / "imports/nvprof-summary.txt"}) {
        const std::string expected = run({"stats", file, "--format", "csv"}).output;
        ASSERT_NE(expected, "");
        for (const char* const script :
             {R"(cat "$1" | "$0" stats /dev/stdin --format csv)", R"("$0" stats <(cat "$1") --format csv)",
              R"(mkfifo fifo; cat "$1" >fifo & "$0" stats fifo --format csv && rm fifo)"})
            EXPECT_EQ(inShell(script, file), expected) << script << file;
    }
    EXPECT_THAT(inShell(R"(gzip <"$1" | "$0" diff /dev/stdin <(cat "$1"))", folder / "run.sqlite"),
                HasSubstr("Kernels"));
    EXPECT_THAT(folder.files(), ElementsAre("run.sqlite"));
    EXPECT_THAT(run({"stats", TemporaryFolder().path()}).errors, HasSubstr("is a folder with no trace"));
}

TEST_F(Imports, EveryUseOfOneOfTwoRunsSaysWhich) {
    const fs::path file = fixtures / "imports/two-runs.txt";
    const Exit first = run({"stats", file, "--report", "cuda_gpu_kern_sum", "--format", "csv"});
    EXPECT_THAT(first.output, HasSubstr("\n100.0,1000000,10,"));
    EXPECT_THAT(first.errors, AllOf(HasSubstr("table 1 of 2"), HasSubstr("cuda_gpu_kern_sum_2")));
    EXPECT_THAT(run({"stats", file, "--report", "cuda_gpu_kern_sum_2"}).output,
                AllOf(StartsWith("Kernels (2 of 2)"), HasSubstr("200 ms")));
    EXPECT_THAT(run({"export", file, "-o", "out.csv"}).errors, HasSubstr("first"));
}

TEST_F(Imports, AReportGoesThroughTheUsersNsysAndLeavesNothingBehind) {
    madeUpExport(folder);
    folder.write("-run", "NVIDIA Tegra Profiler Report 1.");
    const Words stats{"stats", "./-run", "--report", "cuda_gpu_kern_sum", "--format", "csv"};
    EXPECT_THAT(run(stats, withNsys(R"(test -f "$6" && echo '[=50%]' && cp run.sqlite "$5")")).output,
                HasSubstr("\n100.0,100,3,"));
    EXPECT_THAT(run(stats, withNsys("echo too new >&2; exit 1")).errors,
                AllOf(HasSubstr("could not be exported by nsys"), HasSubstr("too new")));
    EXPECT_THAT(run(stats, {"PATH=/nowhere"}).errors, HasSubstr("nsys export --type sqlite"));
    EXPECT_THAT(folder.files(), ElementsAre("-run", "nsys", "run.sqlite"));
}

TEST_F(Imports, AnExperimentsPointsHaveEveryReportAndBothExports) {
    const fs::path file = fixtures / "format-1.wglass";
    const Cells launches = cellsOf(file, "cuda_kern_exec_sum");
    ASSERT_GT(launches.size(), 1U);
    EXPECT_THAT(launches.front(), AllOf(Contains("variant"), Contains("QAvg (ns)")));
    const std::size_t events = cellsOf(file, "cuda_gpu_trace").size();
    for (const char* const output : {"out.JSON", "out.sqlite"}) {
        ASSERT_EQ(run({"export", file, "-o", output}).status, 0);
        EXPECT_EQ(cellsOf(output, "cuda_gpu_trace").size(), events);
    }
}

/// Equal totals have no fixed order, so the rows must be the same, and come in the same order of that column.
void expectSameTable(const Cells& ours, const Cells& theirs) {
    ASSERT_EQ(ours.size(), theirs.size());
    const auto sorts = [](const std::string& name) {
        return name.starts_with("Total") || name.starts_with("TAvg") || name.starts_with("Start");
    };
    const auto column = std::ranges::find_if(theirs.front(), sorts) - theirs.front().begin();
    for (std::size_t row = 0; row < ours.size(); ++row) ASSERT_EQ(ours[row].at(column), theirs[row].at(column));
    Cells mine = ours;
    Cells expected = theirs;
    std::ranges::sort(mine);
    std::ranges::sort(expected);
    for (std::size_t row = 0; row < mine.size(); ++row) ASSERT_EQ(mine[row], expected[row]);
}

/// nsys multiplies the size by a whole number of copies a second, so its throughput is low by up to the size.
void takeTheirThroughput(Cells& ours, const Cells& theirs) {
    const auto column = std::ranges::find(theirs.front(), "Throughput (MB/s)") - theirs.front().begin();
    for (std::size_t row = 1; row < std::min(ours.size(), theirs.size()) && column < std::ssize(ours[row]); ++row) {
        std::string& rate = ours[row][column];
        if (!rate.empty()) {
            EXPECT_NEAR(std::stod(rate), std::stod(theirs[row][column]), std::stod(ours[row][column - 1]) + 0.001);
            rate = theirs[row][column];
        }
    }
}

class RealFiles : public Imports {
protected:
    void SetUp() override {
        const char* const setting = std::getenv("WARPGLASS_TRACES");
        if (setting == nullptr) GTEST_SKIP() << "needs WARPGLASS_TRACES, with nsys-sqlite/, kineto/ and expected/";
        traces = setting;
    }

    fs::path traces;
};

TEST_F(RealFiles, EveryReportOfEveryExportIsNsyssOwn) {
    int compared = 0;
    for (const fs::path& file : fs::directory_iterator(traces / "nsys-sqlite")) {
        for (const std::string& name : traceReportNames()) {
            SCOPED_TRACE(file.stem().string() + " " + name);
            const fs::path expected = traces / "expected" / (file.stem().string() + "_" + name + ".csv");
            if (timeReport(name, {}) || (name == "cuda_gpu_trace" && !fs::exists(expected))) continue;
            Cells ours = cellsOf(file, name);
            if (!fs::exists(expected)) {
                EXPECT_EQ(ours.size(), 1U);
                continue;
            }
            const Cells theirs = parseCsv(readFile(expected));
            takeTheirThroughput(ours, theirs);
            expectSameTable(ours, theirs);
            ++compared;
        }
    }
    EXPECT_GE(compared, 53);
}

TEST_F(RealFiles, EveryPytorchTraceHasItsKernelsTotals) {
    int compared = 0;
    for (const fs::path& file : fs::directory_iterator(traces / "kineto")) {
        const std::string name = file.filename();
        SCOPED_TRACE(name);
        Cells ours = cellsOf(file, "cuda_gpu_kern_sum");
        for (std::vector<std::string>& row : ours) row = {row[1], row[2], row.back()};
        const fs::path expected = traces / "expected" / (name.substr(0, name.find('.')) + "_kernel_totals.csv");
        if (!fs::exists(expected)) continue;
        expectSameTable(ours, parseCsv(readFile(expected)));
        ++compared;
    }
    EXPECT_GE(compared, 6);
    const Cells ticks = cellsOf(traces / "kineto/epoch-timestamps.json", "cuda_gpu_trace");
    EXPECT_THAT((Words{ticks.at(1)[0], ticks.at(2)[0], ticks.at(3)[0]}), ElementsAre("0", "1025", "2143"));
}

TEST_F(RealFiles, ThePlantedCanaryReachesNoOutput) {
    expectNoCanary(traces / "nsys-sqlite/mix-2025.3.sqlite");
}

TEST_F(Imports, NsysPrintsOurTablesFromOurExportOfARealCapture) {
    const char* const nsys = std::getenv("WARPGLASS_NSYS");
    if (nsys == nullptr) GTEST_SKIP() << "needs WARPGLASS_NSYS, the path of NVIDIA's nsys";
    const fs::path capture = fixtures / "format-1-program.wglass";
    ASSERT_EQ(run({"export", capture, "-o", "ours.sqlite"}).status, 0);
    for (const std::string& name : traceReportNames()) {
        const bool isSummaryOfNsys = name.ends_with("_sum");
        if (!isSummaryOfNsys) continue;
        SCOPED_TRACE(name);
        ChildProcess child({nsys, "stats", "-q", "-f", "csv", "-r", name, folder / "ours.sqlite"});
        std::string output;
        while (const std::optional<std::string> more = child.read(std::chrono::seconds(1))) output += *more;
        expectSameTable(cellsOf(capture, name), parseCsv(output));
    }
}

}  // namespace
}  // namespace warpglass::testing
