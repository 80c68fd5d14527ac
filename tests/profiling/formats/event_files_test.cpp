#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include "profiling/formats/chrome/json_splitter.h"
#include "profiling/formats/chrome/pytorch_names.h"
#include "profiling/formats/common/trace_writers.h"
#include "profiling/formats/formats.h"
#include "profiling/reports/activity_reports.h"
#include "profiling/reports/gpu_trace.h"
#include "profiling/reports/summaries.h"
#include "profiling/trace/batch_builder.h"
#include "profiling/trace/joining.h"
#include "tests/profiling/formats/made_up_files.h"
#include "tests/property.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace formats;
using namespace reports;
using namespace ::testing;

class EventFiles : public Test {
protected:
    Imported open(std::string_view bytes) { return importFile(folder.write("file", bytes)); }
    Imported openExport(const std::string& changes = "") { return importFile(madeUpExport(folder, "file", changes)); }

    std::string complaint(std::string_view bytes) {
        return refusal([&] { open(bytes); });
    }

    std::string gzipped(std::string_view bytes, int times = 1) {
        gzFile file = gzopen((folder / "packed").c_str(), "wb");
        gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
        gzclose(file);
        const std::string member = readFile(folder / "packed");
        std::string all;
        while (times-- > 0) all += member;
        return all;
    }

    TemporaryFolder folder;
    const std::string pytorch = madeUpPytorchTrace();
};

TEST_F(EventFiles, AnExportGivesEachOfTheFurtherReports) {
    const Imported imported = openExport();
    EXPECT_EQ(imported.format, "Nsight Systems export");
    EXPECT_EQ(imported.startedAt, "2023-11-14T22:13:20Z");
    EXPECT_EQ(imported.skipped, 0U);
    // A domain is one process's, a mark is no range, and the open range ends with the latest one, at 410.
    EXPECT_EQ(rowsOf(imported, "nvtx_sum"),
              "50.0,400,1,400.0,400.0,400,400,0.0,PushPop,lib:by id\n"
              "37.5,300,1,300.0,300.0,300,300,0.0,PushPop,:open\n"
              "8.8,70,1,70.0,70.0,70,70,0.0,StartEnd,:x:y\n"
              "3.8,30,1,30.0,30.0,30,30,0.0,PushPop,:x:y\n");
    EXPECT_EQ(rowsOf(imported, "cuda_gpu_kern_gb_sum"),
              "80.0,80,2,40.0,40.0,40,40,0.0,  10    1    1,  32    1    1,\"a,\"\"b\"\n"
              "20.0,20,1,20.0,20.0,20,20,0.0,20000    1    1,  32    1    1,\"a,\"\"b\"\n");
    EXPECT_THAT(rowsOf(imported, "cuda_gpu_sum"), HasSubstr("\n0.0,100,3,33.3,40.0,20,40,11.5,CUDA_KERNEL,"));
    EXPECT_THAT(rowsOf(imported, "cuda_api_gpu_sum"),
                HasSubstr(",310,2,155.0,155.0,10,300,205.1,CUDA_API,cudaLaunchKernel\n"));
    // The second process's kernel starts and ends within its call, so it never queues.
    EXPECT_EQ(rowsOf(imported, "cuda_kern_exec_sum"),
              "2,22,1,1,0,300.0,300.0,300,300,0.0,300.0,300.0,300,300,0.0,,,,,0.0,20.0,20.0,20,20,0.0,"
              "cudaLaunchKernel,\"a,\"\"b\"\n"
              "1,11,0,1,1,70.0,70.0,70,70,0.0,10.0,10.0,10,10,0.0,20.0,20.0,20,20,0.0,40.0,40.0,40,40,0.0,"
              "cudaLaunchKernel,\"a,\"\"b\"\n");
    EXPECT_THAT(reportOf(imported, "cuda_kern_exec_sum").note, HasSubstr("1 kernel whose launch is not in the trace"));
    EXPECT_THAT(reportOf(imported, "cuda_gpu_kern_sum").note, HasSubstr("1 graph run, which nsys traced whole"));
    EXPECT_THAT(
        rowsOf(imported, "cuda_gpu_trace"),
        AllOf(StartsWith("-50,2000000000,,,,,,,,,,,4.000,2.000,,Managed,Large (0),1,,7,"
                         "[CUDA memcpy Unified Host-to-Device]\n"
                         "130,40,9,10,1,1,32,1,1,16,0.001,0.002,,,,,Large (0),1,,7,\"a,\"\"b\"\n"),
              HasSubstr("Small (1)"), EndsWith("\n700,0,12,,,,,,,,,,0.001,,Device,,Large (0),1,,7,[CUDA memset]\n")));
}

TEST_F(EventFiles, AnExportIsNeverTouchedWhateverItsNameAndItsJournal) {
    const std::filesystem::path path = madeUpExport(folder, "a?b#c%41 d.txt", "PRAGMA user_version = 1");
    std::string bytes = readFile(path);
    bytes[18] = bytes[19] = 2;  // write-ahead logging, for which even a reader would make two files
    folder.write(path.filename(), bytes);
    EXPECT_EQ(importFile(path).trace.eventCount(), 13U);
    EXPECT_THAT(folder.files(), ElementsAre(path.filename()));
    EXPECT_EQ(readFile(path), bytes);
    EXPECT_EQ(allReportsOf(open(gzipped(bytes))), allReportsOf(importFile(path)));
}

TEST_F(EventFiles, BadRowsAreCountedAndACutExportGivesWhatIsLeft) {
    const Imported imported = openExport(
        "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (99, 1, 1, 2, 1), (1, 1, 1, NULL, 1), (1, 1, 1, 1, 2), "
        "(1, 1, 1, 'soon', 1), (1, 1, 1, 9223372036854775807, -9223372036854775807)");
    EXPECT_EQ(imported.skipped, 5U);
    EXPECT_EQ(imported.trace.eventCount(), 13U);

    const std::string bytes =
        readFile(madeUpExport(folder, "long",
                              "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 2000) "
                              "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME SELECT 1, 1, 0, i + 1, i FROM n"));
    const Imported cut = open(bytes.substr(0, bytes.size() * 3 / 4));
    EXPECT_THAT(cut.damage, StartsWith("is damaged in its table CUPTI_ACTIVITY_KIND_RUNTIME"));
    EXPECT_THAT(cut.trace.eventCount(), AllOf(Gt(1000U), Lt(2000U)));
    EXPECT_THAT(rowsOf(cut, "cuda_gpu_kern_sum"), StartsWith("100.0,100,3,"));
}

TEST_F(EventFiles, AnExportCannotRunItsOwnSql) {
    const Imported imported = openExport(
        "DROP TABLE CUPTI_ACTIVITY_KIND_RUNTIME; CREATE VIEW CUPTI_ACTIVITY_KIND_RUNTIME AS WITH RECURSIVE n(i) AS "
        "(SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS start, i AS end, 3 AS nameId FROM n");
    EXPECT_EQ(imported.trace.eventCount(), 11U);
}

TEST_F(EventFiles, APytorchTraceGivesItsWorkAndNothingElse) {
    const Imported imported = open(pytorch);
    EXPECT_EQ(imported.format, "PyTorch trace");
    EXPECT_EQ(imported.startedAt, "2023-11-14T22:13:21Z");
    EXPECT_EQ(imported.trace.eventCount(), 6U);
    EXPECT_EQ(imported.skipped, 0U);
    EXPECT_THAT(processesOf(imported.trace), ElementsAre(40));
    EXPECT_EQ(rowsOf(imported, "cuda_gpu_trace"),
              "20001,2500,5,8,2,1,32,1,1,16,,,,,,,Toy GPU (1),1,,7,'=1+1\n"
              "30000,10000,6,,,,,,,,,,2.000,200000.000,Pageable,Device,Toy GPU (1),,,7,[CUDA memcpy Host-to-Device]\n"
              "50000,0,,,,,,,,,,,,,Device,,Toy GPU (1),,,8,[CUDA memset]\n");
    EXPECT_THAT(rowsOf(imported, "cuda_kern_exec_sum"), StartsWith("40,41,1,1,1,12501.0,"));
    EXPECT_THAT(rowsOf(imported, "nvtx_sum"), EndsWith(",100000,100000,0.0,PushPop,:step é\n"));
    EXPECT_THAT(rowsOf(imported, "cuda_gpu_mem_size_sum"), Not(HasSubstr("memset")));
    EXPECT_EQ(reportOf(imported, "cuda_gpu_mem_size_sum").note,
              "Left out: 1 operation whose size is not in the trace.");
}

TEST_F(EventFiles, APytorchTraceReadsTheSameHoweverItWasSaved) {
    const std::string clean = allReportsOf(open(pytorch));
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : pytorch) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string& saved :
         {gzipped(pytorch), windows, replaced(pytorch, "aten::add", "raw \x01\t\n and Latin \xE9"),
          replaced(pytorch, "[[1], []]", "NaN"), replaced(pytorch, "\"e\"}", "\"e\"}, {},")}) {
        const Imported imported = open(saved);
        EXPECT_EQ(allReportsOf(imported), clean);
        EXPECT_EQ(imported.trace.eventCount(), 6U);
        EXPECT_EQ(imported.damage + std::to_string(imported.skipped), "0");
    }
}

TEST_F(EventFiles, AnEventMayLieAcrossTheEndOfAnyRead) {
    const std::string clean = allReportsOf(open(pytorch));
    expectProperty([&] {
        const std::size_t spaces = (std::size_t{256} << 10) - *between<std::size_t>(0, pytorch.size());
        RC_ASSERT(allReportsOf(open(replaced(pytorch, "\"unused\"", std::string(spaces, ' ') + "\"unused\""))) ==
                  clean);
    });
}

TEST_F(EventFiles, DamageToOneEventLosesThatEventAlone) {
    for (const auto& [old, damaged] : {std::pair("\"aten::add\"", "\"aten::add"),
                                       {"[[1], []]}}", "[[1], []]}"},
                                       {"1000005", "soon"},
                                       {"\"dur\": 12", "\"dur\": -12"},
                                       {R"("name": "aten::add",)", ""},
                                       {"\"aten::add\",", "\"aten::add\""}}) {
        const Imported imported = open(replaced(pytorch, old, damaged));
        EXPECT_EQ(imported.trace.eventCount(), 5U) << damaged;
        EXPECT_EQ(imported.skipped, 1U) << damaged;
        EXPECT_EQ(imported.damage, "") << damaged;
    }
}

TEST_F(EventFiles, ACutTraceGivesWhatCameBefore) {
    const Imported cut = open(pytorch.substr(0, pytorch.find("cudaLaunchKernel")));
    EXPECT_EQ(cut.trace.eventCount(), 3U);
    EXPECT_EQ(cut.damage, fmt::format("is cut off at byte {}", pytorch.find(R"({"ph": "X", "cat": "cuda_runtime")")));
    const std::string packed = gzipped(pytorch);
    const Imported cutPacked = open(packed.substr(0, packed.size() - 12));
    EXPECT_EQ(cutPacked.damage, "is cut off");
    EXPECT_EQ(cutPacked.trace.eventCount(), 6U);
}

TEST(Microseconds, KeepEveryNanosecond) {
    using pytorch::nanosecondsIn;
    EXPECT_EQ(nanosecondsIn("1712195495505582.988"), 1'712'195'495'505'582'988);
    EXPECT_EQ(nanosecondsIn("1.712195495505582988E+15"), 1'712'195'495'505'582'988);
    EXPECT_EQ(nanosecondsIn("0.9995"), 1000);
    EXPECT_EQ(nanosecondsIn("-25e-4"), -3);
    for (const char* const bad : {"", "-", ".5", "1e", "1x", "1e30", "99999999999999999"})
        EXPECT_EQ(nanosecondsIn(bad), std::nullopt) << bad;
    expectProperty([] {
        const std::int64_t ns = *between<std::int64_t>(0, 2'000'000'000'000'000'000);
        RC_ASSERT(nanosecondsIn(fmt::format("{}.{:03}", ns / 1000, ns % 1000)) == ns);
    });
}

TEST_F(EventFiles, WhatIsNotReadIsNamedWithWhatToDo) {
    const auto complaintOfDatabase = [&](const std::string& sql) {
        const std::filesystem::path path = folder.write("other", "");
        Database(path, Database::Use::Write).run(sql);
        return refusal([&] { importFile(path); });
    };
    EXPECT_THAT(complaintOfDatabase("CREATE TABLE StringTable (_id_, value)"), HasSubstr("is a profile of nvprof"));
    EXPECT_THAT(complaintOfDatabase("CREATE TABLE cats (name)"), HasSubstr("not an export of Nsight Systems"));
    EXPECT_THAT(complaintOfDatabase("CREATE TABLE StringIds (id, value)"), HasSubstr("--trace=cuda,nvtx"));
    EXPECT_THAT(complaint(R"([{"ph":"X","cat":"cpu_op","name":"f","ts":1,"dur":1}])"),
                AllOf(HasSubstr("of the CPU alone"), HasSubstr("ProfilerActivity.CUDA")));
    EXPECT_THAT(complaint(R"({"name": "a package"})"), HasSubstr("is not a Warpglass recording"));
    EXPECT_THAT(complaint(gzipped("")), EndsWith("is empty"));
}

TEST_F(EventFiles, LimitsAreRefused) {
    const std::string head = pytorch.substr(0, pytorch.find(R"({"ph": "M")"));
    EXPECT_THAT(complaint(head + std::string(maxNesting + 1, '[')), HasSubstr("is nested more than 256 deep"));
    EXPECT_THAT(complaint(replaced(pytorch, "aten::add", std::string(1'100'000, 'x'))),
                HasSubstr("a name of more than 1 MiB"));

    // It would unpack to 2 GiB.
    const auto path = folder.write("bomb", gzipped(head) + gzipped(std::string(1 << 20, ' '), 2048));
    double reached = 0;
    const auto follow = [&](double share) { return (reached = share) >= 0; };
    EXPECT_THAT(refusal([&] { importFile(path, follow); }), HasSubstr("unpacks to more than 200 times its size"));
    EXPECT_LT(reached, 0.05);
}

TEST_F(EventFiles, ReadingCanBeCancelled) {
    for (const std::filesystem::path& path : {madeUpExport(folder), folder.write("trace", pytorch)})
        EXPECT_THROW(importFile(path, [](double) { return false; }), ReadCancelled) << path;
}

TEST_F(EventFiles, RanksWithOneProcessNumberKeepTheirOwnLaunches) {
    Imported all = open(pytorch);
    joinTraces(all.trace, open(replaced(pytorch, "1700000000000000000", "1700000000000000500")).trace);
    EXPECT_THAT(rowsOf(all, "cuda_kern_exec_sum"),
                AllOf(StartsWith("40,41,1,1,1,12501.0,"), HasSubstr("\n41,41,1,1,1,12501.0,")));
    EXPECT_THAT(rowsOf(all, "cuda_gpu_trace"), AllOf(StartsWith("20001,"), HasSubstr("\n20501,")));
}

TEST_F(EventFiles, OurOwnExportsReadBackTheSame) {
    const Imported nsys = openExport();
    writeNsysExport({nsys.trace, nsys.gpus}, folder / "out");
    EXPECT_EQ(allReportsOf(importFile(folder / "out")), allReportsOf(nsys));
    EXPECT_EQ(importFile(folder / "out").trace.eventCount(), 13U);

    const Imported torch = open(pytorch);
    writePerfettoJson({torch.trace, torch.gpus}, folder / "out");
    EXPECT_EQ(allReportsOf(importFile(folder / "out")), allReportsOf(torch));
    EXPECT_THAT(readFile(folder / "out"), AllOf(HasSubstr(R"("bind_id":"0x2800000005","flow_out":true)"),
                                                HasSubstr(R"("bind_id":"0x2800000005","flow_in":true)")));
}

TEST_F(EventFiles, PerfettoGetsAnotherTrackForWhatDoesNotNest) {
    const Imported nsys = openExport();
    writePerfettoJson({nsys.trace}, folder / "out");
    // The two ranges of thread 22 run from 20 to 50 and from 40 to 110.
    EXPECT_THAT(readFile(folder / "out"),
                AllOf(HasSubstr("Thread 22, overlapping"), Not(HasSubstr("Thread 11, overlapping"))));
}

TEST(GpuTrace, ItsCsvComesInPiecesAndInOrderOfTime) {
    const auto kernels = [](std::int64_t count) {
        BatchBuilder builder;
        const Operation kernel{.kind = EventKind::Kernel, .name = builder.intern("k")};
        for (std::int64_t ns = count; ns > 0; --ns) builder.add(kernel, {}, ns, ns + 1);
        return GpuTrace({{std::make_shared<Batch>(builder.take())}}, {});
    };
    std::string csv;
    kernels(5000).writeCsv([&](std::string_view piece) { csv += piece; });
    EXPECT_EQ(std::ranges::count(csv, '\n'), 5001);
    EXPECT_THAT(csv, EndsWith("\n4999,1,,,,,,,,,,,,,,, (0),,,0,k\n"));
    EXPECT_FALSE(kernels(GpuTrace::maxRows + 1).isWhole());
}

}  // namespace
}  // namespace warpglass::testing
