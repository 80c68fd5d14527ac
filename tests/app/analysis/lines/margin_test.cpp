#include <gmock/gmock.h>

#include "app/analysis/charts/chart_factory.h"
#include "app/analysis/lines/line_reports.h"
#include "profiling/lines/assembly.h"
#include "profiling/table/csv.h"
#include "support/user_error.h"
#include "tests/app/fixtures.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace ::testing;

const std::vector<std::string> sampledFiles{"toy/sum.cu"};

lines::InstructionProfile instructionAt(const std::vector<int>& chain, lines::Stalls stalls,
                                        lines::Execution execution = {100, 3200}) {
    lines::InstructionProfile instruction{"sum(float*)", true, {}, std::move(stalls), execution};
    instruction.places.push_back({"/usr/local/cuda/include/toy/sum.cu", 999});
    for (const int line : chain) instruction.places.push_back({"/home/someone/build/../toy/sum.cu", line});
    return instruction;
}

ResultSet profiled(const std::vector<lines::InstructionProfile>& instructions, const std::string& problem = "") {
    RunHeader header = toyHeader();
    header.request.options.lines = true;
    header.descriptor.files["toy/sum.cu"] = "one\n  two\r\n=three\nfour\n";
    const PointResult first = timedPoint("plain", 10, 4000);
    const PointLines found{first.point, lines::sumByLine(instructions, sampledFiles), problem};
    return resultSetOf(toyRun({first, timedPoint("plain", 100, 8000), found}, header));
}

std::string noteAt(const lines::Execution& first, const lines::Execution& second = {100, 3200}) {
    const ResultSet results = profiled({instructionAt({1}, {}, first), instructionAt({1}, {}, second)});
    return marginOf(results, {}).of("toy/sum.cu").at(0).note();
}

TEST(Margins, InlinedCodeCountsAtItsOwnLineAndAtItsCallers) {
    const ResultSet results = profiled({instructionAt({2, 3}, {{"long_scoreboard", 500}, {"lg_throttle", 100}}),
                                        instructionAt({3}, {{"barrier", 300}}), instructionAt({}, {{"wait", 100}})});
    const Margin margin = marginOf(results, {});
    const std::vector<MarginLine> shown = margin.of("toy/sum.cu");
    ASSERT_THAT(shown, SizeIs(2));
    EXPECT_THAT(shown[0], AllOf(Field(&MarginLine::share, 0.6), Field(&MarginLine::ownShare, 0.6)));
    EXPECT_THAT(shown[1].waits, ElementsAre(WaitShare{Wait::GlobalMemory, 0.6}, WaitShare{Wait::Barrier, 0.3}));
    EXPECT_EQ(shown[1].note(), "Warps are mostly waiting for global memory");
    EXPECT_THAT(shown[1].tooltip,
                AllOf(StartsWith("Line 3 has 90 % of the 1,000 samples, with the code"), HasSubstr("(barrier)")));
    EXPECT_THAT(margin.note, EndsWith("Code outside these files has 10 % of the samples."));
    Explanation explanation;
    addLineReasons(explanation, margin);
    EXPECT_THAT(explanation.reasons, ElementsAre(Field(&Explanation::Reason::title, "Line 2 of sum.cu")));
    const std::string csv = toCsv(linesTable(results[{}]));
    EXPECT_THAT(csv, StartsWith("kernel,file,line,source,samples_percent,waits_for,stall,waste,"));
    EXPECT_THAT(csv, HasSubstr("sum(float*),sum.cu,2,two,60,global memory,long_scoreboard,"));
    EXPECT_THAT(csv, Not(AnyOf(HasSubstr("someone"), HasSubstr(",=three"))));
}

TEST(Margins, AMarkGivesTheWorstAccessOfItsLine) {
    EXPECT_EQ(noteAt({100, 3200, {100, 3200, 400}}, {100, 3200, {100, 400, 400}}), "32 sectors where 4 would do");
    EXPECT_EQ(noteAt({100, 3200, {100, 500, 400}}), "") << "a row that starts within a sector";
    EXPECT_EQ(noteAt({100, 3200, {}, {100, 3200, 100}}), "32-way bank conflict");
    EXPECT_EQ(noteAt({100, 3200, {}, {100, 400, 400}}), "") << "16-byte loads need four wavefronts";
    EXPECT_EQ(noteAt({100, 900}, {100, 900}), "9 of 32 threads active");
    EXPECT_EQ(noteAt({100, 3200, {}, {}, 400}), "Spills to local memory");
}

TEST(Margins, AKernelWithNoSharedMemoryIsNeverSaidToWaitForIt) {
    EXPECT_EQ(waitOf("short_scoreboard", true, {}), Wait::SharedMemory);
    EXPECT_EQ(waitOf("short_scoreboard", false, {}), Wait::Other);
    EXPECT_EQ(waitOf("a reason of a later card", true, {}), Wait::Other);
}

TEST(Margins, ALineQueuesOnlyForTheMemoryThatItUses) {
    EXPECT_EQ(waitOf("mio_throttle", true, {100, 3200, {100, 3200, 400}}), Wait::GlobalMemory);
    EXPECT_EQ(waitOf("mio_throttle", true, {100, 3200, {100, 400, 400}, {100, 100, 100}}), Wait::SharedMemory);
    EXPECT_EQ(waitOf("mio_throttle", true, {100, 3200}), Wait::Other);
    EXPECT_EQ(waitOf("mio_throttle", true, {}), Wait::SharedMemory) << "the line was not counted";
}

TEST(Margins, AKernelWithSamplesAndNoCountsIsNamed) {
    EXPECT_EQ(linesNote(profiled({instructionAt({1}, {{"wait", 1000}}, {})})[{}]), "Waste was not counted in sum.");
    EXPECT_EQ(linesNote(profiled({instructionAt({1}, {{"wait", 1000}}, {100, 3200})})[{}]), "");
}

TEST(Margins, APointWithoutLinesSaysHowToGetThemOrWhoseItShows) {
    EXPECT_THAT(marginOf(resultSetOf(toySweep()), {0, 1}).note, HasSubstr("--lines"));
    const ResultSet refused = profiled({}, "Only administrators may read them. Run as root");
    EXPECT_THAT(std::get<Chart::Empty>(makeChart(refused, fitSlice(refused), View::Lines, PointId()).body).reason,
                EndsWith("Run as root."));
    EXPECT_THAT(marginOf(profiled({instructionAt({1}, {{"wait", 1000}})}), {0, 1}).note,
                HasSubstr("n = 10, the nearest point"));
    EXPECT_THROW(profiled({instructionAt({1}, {{"wait", -1}})}), UserError);
}

TEST(Listings, PtxLinesCarryTheChainOfTheirCalls) {
    const lines::AssemblyListing listing = lines::ptxListing(R"(.entry k()
{
	.loc	1 8 3
	.loc	1 5 3, function_name $L__info_string0, inlined_at 1 8 3
	.loc	2 440 9, function_name $L__info_string2, inlined_at 1 5 3
	mov.u32 	%r3, 31;
	.loc	1 10 1
	ret;
}
	.file	1 "/tmp/a b/k.cu"
	.file	2 "/cuda/include/k.cu"
)",
                                                             "k.cu");
    ASSERT_THAT(listing, SizeIs(5));
    EXPECT_EQ(listing[2].text, "    mov.u32 %r3, 31;");
    EXPECT_THAT(listing[2].sourceLines, ElementsAre(5, 8));
    EXPECT_THAT(listing[3].sourceLines, ElementsAre(10));
    EXPECT_THAT(listing[4].sourceLines, IsEmpty());
}

}  // namespace

}  // namespace warpglass::testing
