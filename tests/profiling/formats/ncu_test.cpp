#include <regex>

#include <gmock/gmock.h>

#include "profiling/formats/nsys_stats/stats_text.h"
#include "profiling/trace/counter_names.h"
#include "tests/app/programs.h"
#include "tests/profiling/formats/made_up_ncu.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace formats;
using namespace ::testing;

std::string substituted(const std::string& text, const char* pattern, const char* replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

std::string refusalOf(const std::string& text) {
    return refusal([&] { parseStatsText(text); });
}

std::map<std::string, double> firstFigures(const std::string& text) {
    return parseStatsText(text).launches.at(0).values;
}

std::string detailsCsv(const std::vector<std::string>& rows) {
    std::string csv =
        R"("ID","Process ID","Kernel Name","Section Name","Metric Name","Metric Unit","Metric Value","Rule Description")"
        "\n";
    for (const std::string& row : rows) csv += row + '\n';
    return csv;
}

TEST(NcuText, IsReadAmidAProgramsOutputWithAnyLineEndingAndLocale) {
    const std::string page = "[9] demo@host\n" + ncuText("void k<1>(int, float *)", "1,200.50");
    const Imported imported = parseStatsText(page);
    ASSERT_THAT(imported.launches, ElementsAre(Field(&CountedLaunch::kernel, "void k<1>(int, float *)")));
    EXPECT_THAT(imported.launches[0].values,
                IsSupersetOf({Pair(metric::durationNs, 1'200'500.0), Pair(metric::blocks, 2048.0),
                              Pair(metric::threadsPerBlock, 128.0), Pair(metric::sharedBytes, 2100.0),
                              Pair(metric::memoryUse, 70.5), Pair(metric::computeUse, 20.25)}));
    const std::string longOutput = substituted(std::string(10'000, '\n'), "\n", "epoch done\n");
    const std::string french = substituted(substituted(page, "1,200", "1\u202F200"), R"((\d)\.(\d\d))", "$1,$2");
    for (const std::string& saved : {"\xEF\xBB\xBF" + substituted(page, "\n", "\r\n"),
                                     fmt::format("{}==PROF== Disconnected\n{}done\n", longOutput, page), french,
                                     substituted(page, " +", " "), page.substr(0, page.size() - 2)}) {
        const Imported again = parseStatsText(saved);
        EXPECT_EQ(again.launches.at(0).values, imported.launches[0].values) << saved.substr(saved.size() - 600);
        EXPECT_EQ(again.damage, "");
    }
}

TEST(NcuText, TakesNamesLabelsAndTheUnitsOfEarlyReleases) {
    EXPECT_THAT(
        firstFigures("  k(int), 2021-Mar-01 10:00:00, Context 1, Stream 7\n"
                     "    Duration (gpu__time_duration.sum)  msecond 2.50\n"
                     "    Memory [%]  % 40\n"
                     "    sm__throughput.avg.pct_of_peak_sustained_elapsed % 5 (4; 6)\n"
                     "    Memory Throughput Gbyte/second 2\n"
                     "    Achieved Occupancy % (!) n/a\n"
                     "    Grid Size 1,024\n\n"),
        AllOf(IsSupersetOf({Pair(metric::durationNs, 2.5e6), Pair(metric::memoryUse, 40.0),
                            Pair(metric::computeUse, 5.0), Pair(metric::dramBytes, 5e6), Pair(metric::blocks, 1024.0)}),
              Not(Contains(Key(metric::occupancy)))));
}

TEST(NcuText, TakesExcessFromTheAdviceAndItsSilenceOnlyWhereTheRulesRan) {
    const std::string advice =
        "This kernel has uncoalesced global accesses resulting in a total of 300 excessive sectors (75% of the   \n"
        "          total 400 sectors).";
    EXPECT_THAT(firstFigures(ncuText("k()", "9", advice)),
                IsSupersetOf({Pair(metric::excessSectorsPercent, 75.0), Pair(metric::excessWavefronts, 0.0)}));
    EXPECT_THAT(firstFigures(substituted(ncuText("k()", "9"), "    INF.*\n", "")),
                Not(Contains(Key(metric::excessWavefronts))));
    EXPECT_THAT(firstFigures(ncuText("k()", "9", "Uncoalesced global access, expected 4 sectors, got 32.")),
                Not(Contains(Key(metric::excessSectorsPercent))));
}

TEST(NcuText, ALaunchThatIsCutOffIsLeftOutAndSaidToBe) {
    const std::string first = ncuText("a()", "10.25");
    const std::string second = ncuText("b()", "123.45");
    for (std::size_t size = 3; size < second.find("Branch Eff"); ++size) {
        const Imported imported = parseStatsText(first + second.substr(0, size));
        ASSERT_THAT(imported.launches, ElementsAre(Field(&CountedLaunch::kernel, "a()"))) << size;
        ASSERT_THAT(imported.damage, StartsWith("is cut off")) << size;
    }
    const std::string advised = substituted(second, "    INF", "    Section: Advice Alone\n    INF");
    EXPECT_THAT(parseStatsText(first + advised.substr(0, advised.find("    Section: Source"))).launches, SizeIs(1));
    const Imported only = parseStatsText(second.substr(0, second.find("3.45")));
    EXPECT_EQ(only.damage, "is cut off within its first launch");
    EXPECT_THAT(only.launches.at(0).values, Not(Contains(Key(metric::durationNs))));
}

TEST(NcuCsv, TheRawPageGivesOperationsBytesAndPeaks) {
    const Imported imported = parseStatsText("==PROF== Connected\nno line feed" + ncuRawCsv({"a()", "b()", "a()"}));
    ASSERT_EQ(imported.launches.size(), 3U);
    EXPECT_EQ(imported.gpus.at(0).name, "Card <b>");
    EXPECT_THAT(imported.launches[2].values,
                IsSupersetOf(std::map<std::string, double>{{metric::dramBytes, 1e7},
                                                           {metric::dramUse, 10},
                                                           {metric::flopsOn(metric::fp32), 4e8},
                                                           {metric::peakOf(metric::fp32), 2e12}}));
    EXPECT_NEAR(imported.launches[2].values.at(metric::dramPeak), 1e11, 1);
}

TEST(NcuCsv, ARowThatIsCutOffGivesNoFigure) {
    const std::string csv = ncuRawCsv({"a()", "b()"});
    for (std::size_t size = csv.rfind("\n\"1\"") + 2; size < csv.size() - 1; ++size) {
        const Imported imported = parseStatsText(csv.substr(0, size));
        ASSERT_EQ(imported.launches.size(), 1U) << size;
        ASSERT_EQ(imported.damage, "is cut off") << size;
    }
    EXPECT_THAT(refusalOf(csv.substr(0, csv.find('\n') - 5)), HasSubstr("is cut off"));
    EXPECT_EQ(parseStatsText(csv.substr(0, csv.size() - 1)).launches.size(), 2U);
}

TEST(NcuCsv, ASpreadsheetMaySortTheRowsAndChangeTheMarks) {
    const Imported imported = parseStatsText(
        "ID;Process ID;Kernel Name;Metric Name;Metric Unit;Metric Value\n"
        "0;9;k(int, int);Achieved Occupancy;%;50,5\n1;9;k(int, int);Achieved Occupancy;%;60\n"
        "0;9;k(int, int);Duration;us;1,024\n1;9;k(int, int);Duration;ns;2.048\n");
    ASSERT_EQ(imported.launches.size(), 2U);
    EXPECT_EQ(imported.launches[0].values.at(metric::durationNs), 1024);
    EXPECT_EQ(imported.launches[1].values.at(metric::durationNs), 2048);
}

TEST(NcuCsv, AnotherTableBetweenTheRowsIsNoDamageButAShortRowIs) {
    const std::string row = R"("0","9","k","","Duration","us","6.05",)";
    EXPECT_EQ(parseStatsText(detailsCsv({row, R"("GPU ID","GPU Name")", R"("0","Card")"})).skipped, 0U);
    EXPECT_EQ(parseStatsText(detailsCsv({R"("0","9","k","Occ)", row})).skipped, 1U);
}

TEST(NcuCsv, NoNumberOrUnitIsGuessed) {
    const auto duration = [](const std::string& cells) {
        return detailsCsv({R"("0","9","k","","Duration",)" + cells});
    };
    EXPECT_EQ(firstFigures(duration(R"("ns","6,048",)")).at(metric::durationNs), 6048);
    EXPECT_EQ(firstFigures(duration(R"("nsecond","6.048",)")).at(metric::durationNs), 6048);
    EXPECT_THAT(refusalOf(duration(R"("us","6,048",)")), HasSubstr("decimals or thousands"));
    for (const char* const cells : {R"("","6",)", R"("fortnights","6",)", R"("us","-6",)", R"("s","1e300",)"})
        EXPECT_THAT(refusalOf(duration(cells)), HasSubstr("units are missing or altered")) << cells;
}

TEST(NcuOutput, WhatIsNotReadIsNamedWithWhatToDo) {
    EXPECT_THAT(refusalOf("\"Kernel Name\",\"k()\",\n\"Address\",\"Source\",\"# Samples\"\n"),
                AllOf(HasSubstr("source page"), HasSubstr("--page raw")));
    EXPECT_THAT(refusalOf("  k() (1, 1, 1)x(1, 1, 1), Device 0, Invocations 2\n  Metric Name Metric Unit Minimum\n"),
                HasSubstr("--print-summary"));
    EXPECT_THAT(refusalOf(R"("Process ID","Kernel Name","Invocations","Metric Name","Minimum","Maximum","Average")"),
                HasSubstr("--print-summary"));
    EXPECT_THAT(refusalOf("==PROF== Connected\n==ERROR== ERR_NVGPUCTRPERM - No permission.\n"),
                EndsWith("ncu said: ERR_NVGPUCTRPERM - No permission"));
    EXPECT_THAT(refusalOf("==PROF== Report: /a/b.ncu-rep\n"), HasSubstr("Open the report that it names"));
    EXPECT_THAT(refusalOf(detailsCsv({})), HasSubstr("a header and no rows"));
    EXPECT_THAT(refusalOf(detailsCsv({R"("0","9","k","","lts__t_sectors.sum","sector","6",)"})),
                HasSubstr("none of the metrics"));
    EXPECT_THAT(refusalOf(ncuText("k()", "9").substr(70)), HasSubstr("without the line above its sections"));
}

TEST(NcuOutput, TheTablesOfNsysInTheSameLogComeFirst) {
    const Imported imported = parseStatsText(ncuText("k()", "9") + "Total Time (ns),Instances,Name\n6,1,k()\n");
    EXPECT_THAT(imported.launches, IsEmpty());
    EXPECT_EQ(imported.tables.at(0).name, "cuda_gpu_kern_sum");
    EXPECT_THAT(imported.notices, Contains(HasSubstr("Left out Nsight Compute's output")));
}

TEST(NcuReport, IsPrintedByTheNcuOnPath) {
    const TemporaryFolder folder;
    folder.write("-my report", {"NVR\0\2\0\0\0", 8});
    const auto stats = [&](const std::string& script) {
        if (!script.empty())
            permissions(folder.write("ncu", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
        return runToEnd(folder, {"warpglass-worker", "stats", "./-my report"}, {"PATH=" + folder.path().string()});
    };
    EXPECT_THAT(stats(""), FieldsAre(2, "", AllOf(HasSubstr("no ncu on PATH"), HasSubstr("--csv --page raw"))));
    EXPECT_THAT(stats("echo '==ERROR== Failed.'; echo '==ERROR== The version is not compatible.'; exit 1"),
                FieldsAre(2, "", HasSubstr("status 1: The version is not compatible")));
    EXPECT_THAT(stats("exit 0"), FieldsAre(2, "", HasSubstr("finds no kernel")));
    EXPECT_THAT(
        stats("test \"$1 $3 $4 $5\" = '--import --csv --page raw' -a -f \"$2\" && echo '" + ncuRawCsv({"k()"}) + "'"),
        FieldsAre(0, HasSubstr("k is held back by waiting"), ""));
}

}  // namespace
}  // namespace warpglass::testing
