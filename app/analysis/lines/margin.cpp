#include "app/analysis/lines/margin.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/hardware/roofline_limit.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

double quotient(std::int64_t part, std::int64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

/// Less is what any misaligned row or ragged edge costs.
bool isWasteful(const lines::Traffic& worst, const lines::Traffic& all) {
    return worst.requests > 0 && quotient(worst.used, worst.ideal) >= 1.5 && quotient(all.used, all.ideal) >= 1.2;
}

std::string fewDigits(double value) {
    return value < 10 ? fmt::format("{:.2g}", value) : fmt::format("{:.0f}", value);
}

std::string tooltipOf(const MarginLine& shown, const lines::LineProfile& line, std::int64_t allSamples) {
    constexpr double leastListed = 0.1;
    const std::int64_t samples = lines::samplesIn(line.stalls);
    std::string text = fmt::format("Line {} has {} of the {} samples", line.line, readableShare(shown.share),
                                   readableCount(allSamples));
    if (samples > line.ownSamples) text += ", with the code that is inlined here";
    text += '.';
    std::vector<std::pair<std::string, std::int64_t>> stalls(line.stalls.begin(), line.stalls.end());
    std::ranges::stable_sort(stalls, std::greater(), [](const auto& stall) { return stall.second; });
    for (const auto& [stall, count] : stalls) {
        if (quotient(count, samples) >= leastListed)
            text += fmt::format("\nIn {} of them, {} ({}).", readableShare(quotient(count, samples)),
                                meaningOfStall(stall).empty() ? "it stalled" : meaningOfStall(stall), stall);
    }
    if (!shown.waits.empty() && !cureFor(shown.waits.front().wait).empty())
        text += fmt::format("\n{}", cureFor(shown.waits.front().wait));
    for (const Waste& waste : shown.wastes) text += "\n\n" + waste.details;
    return text;
}

}  // namespace

std::string MarginLine::waiting() const {
    if (waits.empty()) return "";
    const bool mostly = waits.front().share > share / 2;
    return fmt::format("{} waiting for {}", mostly ? "mostly" : "most often", nameOf(waits.front().wait));
}

std::string MarginLine::note() const {
    constexpr double manySamples = 0.15;
    std::vector<std::string> parts;
    parts.reserve(wastes.size() + 1);
    for (const Waste& waste : wastes) parts.push_back(waste.mark);
    if (share >= manySamples) parts.push_back("warps are " + waiting());
    return capitalised(fmt::to_string(fmt::join(parts, "; ")));
}

std::vector<MarginLine> Margin::of(const std::string& file) const {
    return files.contains(file) ? files.at(file) : std::vector<MarginLine>();
}

std::optional<lines::SourcePlace> Margin::hottest() const {
    std::optional<lines::SourcePlace> place;
    double most = 0;
    for (const auto& [file, shown] : files) {
        for (const MarginLine& line : shown) {
            if (line.ownShare <= most) continue;
            most = line.ownShare;
            place = {file, line.line};
        }
    }
    return place;
}

bool hasSourceLines(const lines::KernelLines& kernel) {
    return std::ranges::any_of(kernel.lines, [](const lines::LineProfile& line) { return line.line > 0; });
}

bool hasSourceLines(const RecordedPoint& point) {
    return point.lines &&
           std::ranges::any_of(point.lines->kernels, [](const auto& kernel) { return hasSourceLines(kernel); });
}

std::string linesNote(const RecordedPoint& point) {
    if (!point.timed()) return "This point was not timed.";
    if (!point.measurement.onGpu) return "Only a GPU variant's lines are profiled.";
    if (!point.lines && !point.header->request.options.lines)
        return "To see which line is slow, tick Profile each line under How to measure, or run with --lines.";
    if (!point.lines) return "Lines are profiled after the last point is timed, and the run has not got that far.";
    if (!point.lines->problem.empty()) return point.lines->problem + '.';
    if (point.lines->kernels.empty())
        return "No kernel was sampled: the timed region launches none, or only very short ones.";
    if (!hasSourceLines(point)) return "Its kernels are a library's, and have no line in this variant's files.";
    std::vector<std::string> uncounted;
    for (const lines::KernelLines& kernel : point.lines->kernels) {
        if (hasSourceLines(kernel) && kernel.warpInstructions == 0)
            uncounted.push_back(symbols::bareSymbol(kernel.kernel));
    }
    return uncounted.empty() ? "" : fmt::format("Waste was not counted in {}.", listed(uncounted));
}

std::vector<Waste> wastesOf(const lines::LineProfile& line, std::int64_t warpInstructions) {
    constexpr double mostThreadsWhenDivergent = 24;
    constexpr double leastShareOfInstructions = 0.02;
    const lines::Execution& done = line.execution;
    std::vector<Waste> wastes;
    if (const lines::Traffic& worst = line.worstGlobal; isWasteful(worst, done.global)) {
        wastes.push_back(
            {fmt::format("{} sectors where {} would do", fewDigits(quotient(worst.used, worst.requests)),
                         fewDigits(quotient(worst.ideal, worst.requests))),
             fmt::format("Uncoalesced access: the line touches {} sectors of global memory, where {} would do. Let "
                         "neighbouring threads use neighbouring addresses, or pass the data through shared memory.",
                         readableCount(done.global.used), readableCount(done.global.ideal))});
    }
    if (const lines::Traffic& worst = line.worstShared; isWasteful(worst, done.shared)) {
        wastes.push_back(
            {fmt::format("{}-way bank conflict", fewDigits(quotient(worst.used, worst.ideal))),
             fmt::format(
                 "Bank conflicts: the line takes {} trips (wavefronts) to shared memory, where {} would do. Pad "
                 "the array's rows by one element, or let neighbouring threads use neighbouring words.",
                 readableCount(done.shared.used), readableCount(done.shared.ideal))});
    }
    if (const double active = quotient(done.threadInstructions, done.warpInstructions);
        active >= 1 && active <= mostThreadsWhenDivergent &&
        quotient(done.warpInstructions, warpInstructions) >= leastShareOfInstructions) {
        wastes.push_back(
            {fmt::format("{:.0f} of 32 threads active", active),
             fmt::format("Divergence: on average {} of a warp's 32 threads run this line, and the others idle. "
                         "Let whole warps take the same branch, and make blocks a multiple of 32 threads.",
                         fewDigits(active))});
    }
    if (done.localSectors > 0) {
        wastes.push_back(
            {"spills to local memory",
             fmt::format("Spills: the line moves {} sectors of local memory, which is as slow as global. Index a "
                         "thread's arrays only by constants, or keep fewer values alive at once.",
                         readableCount(done.localSectors))});
    }
    return wastes;
}

std::vector<WaitShare> waitsOf(const lines::LineProfile& line, bool usesSharedMemory, std::int64_t allSamples) {
    std::map<Wait, std::int64_t> samples;
    for (const auto& [stall, count] : line.stalls) samples[waitOf(stall, usesSharedMemory, line.execution)] += count;
    std::vector<WaitShare> waits;
    for (const auto& [wait, count] : samples) {
        if (count > 0) waits.push_back({wait, quotient(count, allSamples)});
    }
    std::ranges::stable_sort(waits, std::greater(), &WaitShare::share);
    return waits;
}

Margin marginOf(const RecordedPoint& point) {
    return point.lines ? marginOf(point.lines->kernels, linesNote(point)) : Margin{.note = linesNote(point)};
}

Margin marginOf(std::span<const lines::KernelLines> kernels, std::string note) {
    Margin margin{.note = std::move(note)};

    // Several kernels may share a line, as the instances of a template do.
    struct Sum {
        lines::LineProfile line;
        bool usesSharedMemory = false;
        std::int64_t warpInstructions = 0;
    };
    std::map<lines::SourcePlace, Sum> sums;
    std::int64_t allSamples = 0;
    std::int64_t elsewhere = 0;
    for (const lines::KernelLines& kernel : kernels) {
        allSamples += kernel.samples;
        for (const lines::LineProfile& line : kernel.lines) {
            if (line.line == 0) {
                elsewhere += line.ownSamples;
                continue;
            }
            Sum& sum = sums[{line.file, line.line}];
            sum.line.line = line.line;
            sum.line.add(line);
            sum.usesSharedMemory |= kernel.usesSharedMemory;
            sum.warpInstructions += kernel.warpInstructions;
        }
    }
    for (const auto& [place, sum] : sums) {
        MarginLine shown{place.line, quotient(lines::samplesIn(sum.line.stalls), allSamples),
                         quotient(sum.line.ownSamples, allSamples), waitsOf(sum.line, sum.usesSharedMemory, allSamples),
                         wastesOf(sum.line, sum.warpInstructions)};
        shown.tooltip = tooltipOf(shown, sum.line, allSamples);
        margin.files[place.file].push_back(std::move(shown));
    }
    constexpr std::int64_t fewSamples = 400;  // which give a share to within 5 points
    if (!sums.empty() && allSamples < fewSamples)
        addSentence(margin.note,
                    fmt::format("There are only {}, so the shares are rough.", counted(allSamples, "sample")));
    if (!sums.empty() && quotient(elsewhere, allSamples) >= 0.02)
        addSentence(margin.note, fmt::format("Code outside these files has {} of the samples.",
                                             readableShare(quotient(elsewhere, allSamples))));
    return margin;
}

Margin marginOf(const ResultSet& resultSet, PointId id) {
    const RecordedPoint& point = resultSet[id];
    std::optional<std::pair<std::pair<std::ptrdiff_t, double>, PointId>> nearest;
    for (const PointId other : point.lines ? std::vector<PointId>() : resultSet.points()) {
        const RecordedPoint& candidate = resultSet[other];
        if (other.run != id.run || candidate.point.variant != point.point.variant || !hasSourceLines(candidate))
            continue;
        const auto differs = [&](const auto& setting) { return !agree({setting}, candidate.point.settings); };
        const std::pair distance(std::ranges::count_if(point.point.settings, differs),
                                 std::abs(std::log1p(candidate.work.amount) - std::log1p(point.work.amount)));
        if (!nearest || distance < nearest->first) nearest = {distance, other};
    }
    const PointId shown = nearest ? nearest->second : id;
    Margin margin = marginOf(resultSet[shown]);
    if (const std::string where = resultSet.atLabel(resultSet[shown].point.settings);
        !margin.files.empty() && !where.empty()) {
        std::string note = "Sampled " + where + (nearest ? ", the nearest point that was." : ".");
        addSentence(note, margin.note);
        margin.note = note;
    }
    return margin;
}

std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

}  // namespace warpglass::analysis
