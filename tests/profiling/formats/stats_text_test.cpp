#include "profiling/formats/nsys_stats/stats_text.h"

#include <cstdlib>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "profiling/formats/formats.h"
#include "profiling/formats/nsys_stats/lines.h"
#include "profiling/table/csv.h"
#include "profiling/table/html.h"
#include "profiling/table/markdown.h"
#include "profiling/table/units.h"
#include "support/find_by_name.h"
#include "tests/app/programs.h"
#include "tests/property.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace formats;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string header = "Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name\n";
const std::string kernels = header +
                            "75.0,3703701,1200,3086.4,3000.5,2000,14000,12.5,\"void add<float, (int)1>(T1 *, int)\"\n"
                            "25.0,1234567,1,1234567.0,1234567.0,1234567,1234567,0.0,fill(float *)\n";

Table onlyTable(std::string_view text, std::string_view fileName = "") {
    const Imported imported = parseStatsText(std::string(text), fileName);
    EXPECT_EQ(imported.skipped, 0);
    EXPECT_EQ(imported.tables.size(), 1);
    return imported.tables.at(0);
}

std::string reread(std::string_view text) {
    return toCsv(onlyTable(text));
}

Words cellsOf(const Table& table, const std::string& column) {
    const std::size_t place = table.columnIndex(column).value();
    Words cells;
    cells.reserve(table.rows.size());
    for (const Row& row : table.rows) cells.push_back(exact(row[place], table.columns[place]));
    return cells;
}

/// The table of kernels as a spreadsheet saves it.
struct Saving {
    char separator = ',';
    char decimalMark = '.';
    std::string groupMark;
    std::size_t groupSize = 3;
    std::string lineEnd = "\n";
    bool decorated = false;  ///< a title, empty rows and columns, and capitals

    std::string number(std::string text) const {
        std::size_t at = std::min(text.find('.'), text.size());
        if (at < text.size()) text[at] = decimalMark;
        while (at > groupSize) text.insert(at -= groupSize, groupMark);
        return text;
    }

    std::string text() const {
        const std::string emptyRow = decorated ? std::string(10, separator) + lineEnd : "";
        std::string saved = decorated ? "Run 3 of 4" + emptyRow : "";
        for (const Words& row : parseCsv(kernels)) {
            saved += emptyRow;
            for (std::string cell : row) {
                if (row.back() == "Name" && decorated) std::ranges::transform(cell, cell.begin(), ::toupper);
                if (std::isdigit(cell.front()) != 0) cell = number(cell);
                if (cell.find(separator) != std::string::npos) cell = fmt::format("\"{}\"", cell);
                saved += decorated ? separator + cell : cell + separator;
            }
            saved += lineEnd;
        }
        return saved;
    }
};

TEST(StatsText, ReadsCsvBackCellForCell) {
    EXPECT_EQ(onlyTable(kernels).name, "cuda_gpu_kern_sum");
    EXPECT_EQ(reread(kernels), kernels);
}

TEST(StatsText, GivesTheSameTableHoweverASpreadsheetSavedIt) {
    expectProperty([](bool comma, bool decorated, bool marked, bool byFour) {
        const Saving saving{*rc::gen::element(',', ';', '\t'),
                            comma ? ',' : '.',
                            *rc::gen::element<std::string>("", comma ? "." : ",", " ", "\u00A0", "\u202F", "'", "’"),
                            byFour ? 4U : 3U,
                            *rc::gen::element<std::string>("\n", "\r\n", "\r"),
                            decorated};
        RC_ASSERT(reread((marked ? "\uFEFF" : "") + saving.text()) == kernels);
    });
}

TEST(StatsText, ReadsUnicodeTextAndWindowsText) {
    for (const bool bigEndian : {false, true}) {
        std::string utf16 = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
        for (const char letter : Saving{'\t', ',', ".", 3, "\r\n"}.text())
            utf16 += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
        EXPECT_TRUE(stats_text::isText(utf16));
        EXPECT_EQ(reread(utf16), kernels);
        EXPECT_EQ(reread(utf16 + "\xD8\xD8"), kernels);  // cut off within a letter of four bytes
    }
    EXPECT_EQ(reread("sep=;\r\n" + Saving{';', ',', "\xA0"}.text()), kernels);
    EXPECT_THAT(cellsOf(onlyTable("Total (\xB5s);Count;Name\n1,5;1;k\x85\n"), "Total Time (ns)"), ElementsAre("1500"));
}

TEST(StatsText, LeavesOutWhatPeopleAddInASpreadsheet) {
    const std::string names = "Total Time (ns),Instances,Avg (ns),Name";
    for (const std::string& text :
         {names + "\n30,1,30,a\nslow,check this,see below,\n20,1,20,b\n",
          names + "\n30,1,30,a\n20,1,20,b\n50,2,,Summe\n", names + ",Run 2\n30,1,30,a,5\n20,1,20,b,6\n",
          names + "\n30,1,30,a,check this\n20,1,20,b\n"})
        EXPECT_THAT(cellsOf(onlyTable(text), "Name"), ElementsAre("a", "b")) << text;
}

TEST(StatsText, NamesANumberThatCanBeReadInTwoWays) {
    const auto sizes = [](char separator, const std::string& total) {
        return fmt::format("Total (MB){0}Count{0}Operation\n{1}{0}4{0}[CUDA memset]\n", separator, total);
    };
    EXPECT_THAT(cellsOf(onlyTable(sizes(',', "16.777")), "Total (MB)"), ElementsAre("16.777"));
    EXPECT_THAT(cellsOf(onlyTable(sizes(';', "16,777")), "Total (MB)"), ElementsAre("16.777"));
    EXPECT_THAT(refusal([&] { parseStatsText(sizes('\t', "16,777")); }),
                HasSubstr("16,777, and nothing tells whether that comma"));
    EXPECT_THAT(refusal([&] { parseStatsText(sizes(';', "16.777")); }), HasSubstr("decimals or thousands"));
    // Nanoseconds are whole.
    EXPECT_THAT(cellsOf(onlyTable("Total Time (ns),Instances,Name\n220.767,4,k\n"), "Total Time (ns)"),
                ElementsAre("220767"));
    EXPECT_THAT(onlyTable("Total Time (ns);Instances;Name\n1,23E+09;4;k\n").note, HasSubstr("has rounded"));
}

TEST(StatsText, ReadsOlderReleases) {
    const Imported old = parseStatsText(
        "CUDA Memory Operation Statistics (by time):\n\n"
        " Time(%)  Total Time (ns)  Operations   Average   Minimum  Maximum      Operation     \n"
        " -------  ---------------  ----------  ---------  -------  -------  ------------------\n"
        "   100.0        1,500,000           2  750,000.0  700,000  800,000  [CUDA memcpy HtoD]\n\n"
        "CUDA Memory Operation Statistics (by size in KiB):\n\n"
        "   Total    Operations               Operation\n"
        " ---------  ----------  ---------------------------------\n"
        " 2,000.000           2  [CUDA Unified Memory memcpy DtoH]\n\n"
        " Size (B)  Address\n --------  -------\n       12  0x7f\n");
    ASSERT_EQ(old.tables.size(), 2);
    EXPECT_THAT(toCsv(old.tables[0]),
                HasSubstr("\n100.0,1500000,2,750000.0,,700000,800000,,[CUDA memcpy Host-to-Device]\n"));
    EXPECT_THAT(toCsv(old.tables[1]), HasSubstr("\n2.048,2,1.024,,,,,[CUDA memcpy Unified Device-to-Host]\n"));
    EXPECT_THAT(old.notices, ElementsAre(HasSubstr("Left out 1 table")));
    EXPECT_EQ(old.skipped, 0);
}

TEST(StatsText, TellsCallsOfTheSystemFromCallsOfCuda) {
    const std::string calls = "Time (%),Total Time (ns),Num Calls,Name\n100.0,5,1,";
    EXPECT_EQ(onlyTable(calls + "cudaMalloc").name, "cuda_api_sum");
    EXPECT_EQ(onlyTable(calls + "poll").name, "osrt_sum");
    EXPECT_EQ(onlyTable(calls + "hipMalloc", "run_cudaapisum.csv").name, "cuda_api_sum");
    EXPECT_EQ(onlyTable("[5/8] Executing 'vulkan_api_sum' stats report\n\n" + calls + "vkQueueSubmit").name,
              "vulkan_api_sum");
}

TEST(StatsText, ReadsMarkdownWithTheNameFirst) {
    const Table table = onlyTable(
        "Here are my **results**, 2 runs:\n\n| Name | Time (%) | Total Time (ms) | Instances |\n|:--|--:|--:|--:|\n"
        "| `a<x\\|y>(int)` | 60.0% | 1.5 | 1,000 |\n| **b&lt;2&gt;** | 20.0% | 0.5 | 2 |\n| Total | | 2.0 | |\n");
    EXPECT_THAT(cellsOf(table, "Name"), ElementsAre("a<x|y>(int)", "b<2>"));
    EXPECT_THAT(cellsOf(table, "Avg (ns)"), ElementsAre("1500.0", "250000.0"));
    EXPECT_THAT(cellsOf(table, "Time (%)"), ElementsAre("60.0", "20.0"));
    EXPECT_THAT(table.note, HasSubstr("some rows are missing"));
}

TEST(StatsText, CountsDamagedRowsAndPassesOverAProgramsOutput) {
    const Imported imported = parseStatsText("epoch 1, loss 0.5\n[1/8] [==50%]\r[1/8] [100%]\n" + kernels +
                                             "Done, in 3 s\n1.0,x,1,1,1,1,1,0,bad\n0.5,12,3,4,4,4,4,0,\"void cut<fl");
    EXPECT_EQ(toCsv(imported.tables.at(0)), kernels);
    EXPECT_EQ(imported.skipped, 2);
}

TEST(StatsText, PassesOverTheShellsTimeAfterAnyLayout) {
    const std::string console =
        " Time (%)  Total Time (ns)  Instances  Name\n"
        " --------  ---------------  ---------  ----\n"
        "    100.0             1500          2  fill\n";
    for (const std::string& table : {console, kernels, Saving{'\t'}.text(), Saving{';', ','}.text()}) {
        for (const char* const times :
             {"real\t0m12.345s\nuser\t0m1.000s\nsys\t0m0.100s", "real    0m1,345s\nuser    0m1,000s", "real 1,23",
              "real    1.23", "0.50user 0.10system 0:01.00elapsed 60%CPU (0avgtext+0avgdata 1234maxresident)k",
              "nsys stats run.nsys-rep  0,50s user 0,10s system 60% cpu 1,000 total"}) {
            SCOPED_TRACE(table + times);
            EXPECT_EQ(reread(table + "\n" + times + "\n"), reread(table));
        }
    }
    EXPECT_EQ(parseStatsText(console + "     10.0              15").skipped, 1);
}

TEST(StatsText, KeepsTwoRunsInOneLogApart) {
    const Imported imported = parseStatsText(kernels + kernels + header + "100.0,5,1,5.0,5.0,5,5,0.0,other\n");
    EXPECT_EQ(namesOf(imported.tables), "cuda_gpu_kern_sum, cuda_gpu_kern_sum_2");
}

TEST(StatsText, SaysWhatOtherTextIs) {
    const auto refusalOf = [](const std::string& text) { return refusal([&] { parseStatsText(text); }); };
    EXPECT_THAT(refusalOf("a,b,c\n1,2,3\n"), HasSubstr("holds no table of nsys stats"));
    EXPECT_THAT(refusalOf("==12== Profiling result:\n"), HasSubstr("nvprof"));
    EXPECT_THAT(refusalOf("SKIPPED: a.sqlite does not contain CUDA kernel data.\n"), HasSubstr("has no rows"));
    EXPECT_THAT(refusalOf(std::string(3'000'000, '\n')), HasSubstr("more than 2 million lines"));
    EXPECT_THROW(parseStatsText(kernels, "", [](double) { return false; }), ReadCancelled);
}

TEST(StatsText, HostileNamesStayTextThroughEveryWriter) {
    const Words names{"=1+1", "<img src=x>", "a,\"b", "x|`y`", "two\nlines 2"};
    Table table = onlyTable(kernels);
    table.rows.resize(names.size(), table.rows.back());
    for (std::size_t i = 0; i < names.size(); ++i) table.rows[i].back() = names[i];
    table.title = table.note = "<script>*";

    EXPECT_THAT(toCsv(table), HasSubstr(",'=1+1\n"));
    EXPECT_EQ(cellsOf(onlyTable(toCsv(table)), "Name"), names);
    EXPECT_THAT(cellsOf(onlyTable(header + "100.0,5,1,5.0,5.0,5,5,0.0,\"a,\"b\"\n"), "Name"), ElementsAre("a,\"b"));

    EXPECT_THAT(toMarkdown(table), HasSubstr("| `<img src=x>` | 25.0 % | 1.23 ms | 1 |"));
    EXPECT_THAT(toMarkdown(table), HasSubstr("### \\<script\\>\\*\n"));
    EXPECT_THAT(cellsOf(onlyTable(toMarkdown(table)), "Name"),
                ElementsAre(names[0], names[1], names[2], ::testing::StartsWith("x|`y"), "two lines 2"));

    const std::string html = toHtml(table);
    EXPECT_THAT(html, HasSubstr("title=\"a,&#34;b\""));
    EXPECT_THAT(html, HasSubstr("&#60;img src=x&#62;"));
    EXPECT_THAT(html, Not(::testing::AnyOf(HasSubstr("<img"), HasSubstr("<script"))));
}

class RealStatsText : public ::testing::Test {
protected:
    void SetUp() override {
        const char* const folder = std::getenv("WARPGLASS_TRACES");
        if (folder == nullptr) GTEST_SKIP() << "WARPGLASS_TRACES is not set";
        traces = folder;
    }

    Table expected(const std::string& report) const {
        return onlyTable(readFile(traces / "expected" / ("mix-2025.3_" + report + ".csv")));
    }

    std::filesystem::path traces;
};

TEST_F(RealStatsText, EveryFileOpensWhole) {
    for (const auto& file : std::filesystem::directory_iterator(traces / "nsys-stats")) {
        const Imported imported = importFile(file);
        EXPECT_FALSE(imported.tables.empty()) << file;
        EXPECT_EQ(imported.skipped, 0) << file;
        EXPECT_THAT(imported.notices, ElementsAre()) << file;
    }
}

TEST_F(RealStatsText, EveryReportIsKnownWithoutItsFilesNameAndIsWrittenBackUnchanged) {
    for (const auto& file : std::filesystem::directory_iterator(traces / "expected")) {
        const std::string stem = file.path().stem();
        if (!stem.starts_with("mix-2025") && !stem.starts_with("cupy")) continue;
        const Table table = onlyTable(readFile(file));
        EXPECT_THAT(stem, ::testing::EndsWith('_' + table.name));
        EXPECT_EQ(toCsv(table), readFile(file)) << file;
    }
}

TEST_F(RealStatsText, NoTwoKernelsOfAPytorchModelReadAlike) {
    const Table table = importFile(traces / "nsys-stats" / "ocr_cuda_gpu_kern_sum.csv").tables.at(0);
    std::set<std::string> shown;
    for (const Row& row : table.rows)
        EXPECT_TRUE(shown.insert(readable(row.back(), table.columns.back())).second) << exact(row.back(), {});
    EXPECT_GT(shown.size(), 100U);
}

TEST_F(RealStatsText, EveryLocaleGivesTheSameTotals) {
    for (const std::string locale : {"C", "de_DE", "en_US", "fr_FR"}) {
        const Imported imported = importFile(traces / "nsys-stats" / ("mix-console-" + locale + ".txt"));
        EXPECT_EQ(namesOf(imported.tables),
                  "nvtx_sum, cuda_api_sum, cuda_gpu_kern_sum, cuda_gpu_mem_time_sum, cuda_gpu_mem_size_sum");
        for (const Table& table : imported.tables) {
            for (std::size_t i = 0; i < (table.name.ends_with("size_sum") ? 3 : 4); ++i) {
                const std::string& column = table.columns[i].name;
                EXPECT_THAT(cellsOf(table, column),
                            ::testing::UnorderedElementsAreArray(cellsOf(expected(table.name), column)))
                    << locale << ' ' << table.name << ' ' << column;
            }
        }
    }
    const Table inMicroseconds = importFile(traces / "nsys-stats" / "mix-table-usec.txt").tables.at(0);
    EXPECT_EQ(cellsOf(inMicroseconds, "Total Time (ns)"), cellsOf(expected("cuda_gpu_kern_sum"), "Total Time (ns)"));
}

}  // namespace
}  // namespace warpglass::testing
