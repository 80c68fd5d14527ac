#include "app/analysis/lines/line_reports.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/lines/margin.h"
#include "app/analysis/results/timing.h"
#include "support/ascii.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

constexpr const char* linesTitle = "Where the warps wait";

/// The lines of some files, as they were when they were profiled.
class SourceText {
public:
    explicit SourceText(const Sources& files) : files_(files) {}

    const std::vector<std::string>& of(const std::string& file) {
        const auto [found, isNew] = split_.try_emplace(file);
        if (isNew && files_.contains(file)) found->second = linesOf(files_.at(file));
        return found->second;
    }

    std::string at(const std::string& file, int line) {
        return line >= 1 && line <= std::ssize(of(file)) ? std::string(trimmed(of(file)[line - 1])) : "";
    }

private:
    const Sources& files_;
    std::map<std::string, std::vector<std::string>> split_;
};

std::string withoutFolder(const std::string& file) {
    return file.substr(file.rfind('/') + 1);
}

std::string marksOf(const std::vector<Waste>& wastes) {
    std::string text;
    for (const Waste& waste : wastes) text += (text.empty() ? "" : "; ") + waste.mark;
    return text;
}

Cell percentOf(std::int64_t part, std::int64_t whole) {
    return whole > 0 ? Cell(100.0 * static_cast<double>(part) / static_cast<double>(whole)) : Cell();
}

Row rowOf(const lines::KernelLines& kernel, const lines::LineProfile& line, std::string source,
          std::int64_t allSamples) {
    const std::int64_t samples = lines::samplesIn(line.stalls);
    const std::vector<WaitShare> waits = waitsOf(line, kernel.usesSharedMemory, allSamples);
    // The commonest of NVIDIA's reasons within the main kind, so that the two columns agree.
    const auto stall = std::ranges::max_element(line.stalls, {}, [&](const auto& one) {
        return !waits.empty() && waitOf(one.first, kernel.usesSharedMemory, line.execution) == waits.front().wait
                   ? one.second
                   : 0;
    });
    const lines::Execution& done = line.execution;
    const auto ifCounted = [&](std::int64_t count) { return done.warpInstructions > 0 ? Cell(count) : Cell(); };
    return {kernel.kernel,
            withoutFolder(line.file),
            line.line > 0 ? Cell(std::int64_t{line.line}) : Cell(),
            std::move(source),
            percentOf(samples, kernel.samples),
            waits.empty() ? "" : std::string(nameOf(waits.front().wait)),
            waits.empty() ? "" : stall->first,
            line.line > 0 ? marksOf(wastesOf(line, kernel.warpInstructions)) : "",
            percentOf(line.ownSamples, kernel.samples),
            percentOf(samples, allSamples),
            samples,
            ifCounted(done.global.used),
            ifCounted(done.global.ideal),
            ifCounted(done.shared.used),
            ifCounted(done.shared.ideal),
            done.warpInstructions > 0
                ? Cell(static_cast<double>(done.threadInstructions) / static_cast<double>(done.warpInstructions))
                : Cell(),
            ifCounted(done.localSectors)};
}

}  // namespace

Table linesTable(const RecordedPoint& point) {
    return linesTable(point.lines ? std::span(point.lines->kernels) : std::span<const lines::KernelLines>(),
                      point.header->descriptor.files, linesNote(point));
}

Table linesTable(std::span<const lines::KernelLines> kernels, const Sources& files, std::string note) {
    const auto detail = [](const char* name, const char* label, Unit unit) {
        return Column{.name = name, .label = label, .unit = unit, .fileOnly = true};
    };
    Table table{"lines",
                "Lines",
                {{"kernel", "Kernel", Unit::Symbol},
                 {"file", "File"},
                 {"line", "Line", Unit::Identifier},
                 {"source", "Source"},
                 {"samples_percent", "Of its kernel", Unit::Percent},
                 {"waits_for", "Waits for"},
                 detail("stall", "Stall", Unit::Text),
                 {"waste", "Waste"},
                 detail("own_samples_percent", "Own share", Unit::Percent),
                 detail("all_kernels_percent", "Of all kernels", Unit::Percent),
                 detail("warp_samples", "Warp samples", Unit::Count),
                 detail("sectors", "Sectors", Unit::Count),
                 detail("ideal_sectors", "Ideal sectors", Unit::Count),
                 detail("wavefronts", "Wavefronts", Unit::Count),
                 detail("ideal_wavefronts", "Ideal wavefronts", Unit::Count),
                 detail("active_threads", "Active threads", Unit::Number),
                 detail("local_sectors", "Local sectors", Unit::Count)},
                {},
                std::move(note)};
    SourceText source(files);
    std::int64_t allSamples = 0;
    for (const lines::KernelLines& kernel : kernels) allSamples += kernel.samples;
    for (const lines::KernelLines& kernel : kernels) {
        std::vector<const lines::LineProfile*> sorted;
        sorted.reserve(kernel.lines.size());
        for (const lines::LineProfile& line : kernel.lines) sorted.push_back(&line);
        std::ranges::stable_sort(sorted, std::greater(), &lines::LineProfile::ownSamples);
        for (const lines::LineProfile* line : sorted)
            table.rows.push_back(rowOf(kernel, *line, source.at(line->file, line->line), allSamples));
    }
    return table;
}

Chart linesChart(const ResultSet& resultSet, const SweepSlice& slice, std::optional<PointId> selected) {
    if (const std::vector<PointId> here = pointsAt(resultSet, slice.focus); !selected && !here.empty()) {
        selected = std::ranges::max(here, {}, [&](PointId id) {
            return std::tuple(hasSourceLines(resultSet[id]), !marginOf(resultSet, id).files.empty(),
                              resultSet[id].measurement.onGpu, timeNs(resultSet[id], Timing::Region).value_or(0));
        });
    }
    if (!selected) return {.title = linesTitle, .body = Chart::Empty{"No point has been measured."}};
    return linesChart(marginOf(resultSet, *selected), resultSet[*selected].header->descriptor.files,
                      resultSet.seriesLabel(*selected));
}

Chart linesChart(const Margin& margin, const Sources& files, const std::string& subject) {
    const auto busiest = std::ranges::max_element(margin.files, {}, [](const auto& file) {
        double share = 0;
        for (const MarginLine& line : file.second) share += line.ownShare;
        return share;
    });
    SourceText source(files);
    if (busiest == margin.files.end() || source.of(busiest->first).empty())
        return {.title = linesTitle, .subtitle = subject, .body = Chart::Empty{margin.note}};
    return {.title = linesTitle,
            .subtitle = subject + " · " + withoutFolder(busiest->first),
            .footnote = margin.note,
            .body = CodeChart{source.of(busiest->first), busiest->second}};
}

void addLineReasons(Explanation& explanation, const Margin& margin) {
    constexpr std::size_t maxReasons = 3;
    const std::optional<lines::SourcePlace> hottest = margin.hottest();
    std::vector<std::pair<std::string, const MarginLine*>> named;
    for (const auto& [file, shown] : margin.files) {
        for (const MarginLine& line : shown) {
            // A call's line repeats the marks of what is inlined there.
            const bool isOwnWaste = !line.wastes.empty() && line.ownShare >= line.share / 2 && line.share >= 0.01;
            if (isOwnWaste || hottest == lines::SourcePlace{file, line.line}) named.emplace_back(file, &line);
        }
    }
    std::ranges::stable_sort(named, std::greater(), [](const auto& one) { return one.second->ownShare; });
    named.resize(std::min(named.size(), maxReasons));

    std::vector<Explanation::Reason> reasons;
    for (const auto& [file, line] : named) {
        std::string text =
            fmt::format("It has {} of the samples, and its warps are {}.", readableShare(line->share), line->waiting());
        if (!line->wastes.empty()) addSentence(text, capitalised(marksOf(line->wastes)) + '.');
        reasons.push_back({.title = fmt::format("Line {} of {}", line->line, withoutFolder(file)),
                           .text = text,
                           .diagnosis = text,
                           .place = lines::SourcePlace{file, line->line}});
    }
    // The reason that the headline gives stays first.
    const bool hasMain = !explanation.reasons.empty() && explanation.reasons.front().severity != Severity::Plain;
    explanation.reasons.insert(explanation.reasons.begin() + (hasMain ? 1 : 0), reasons.begin(), reasons.end());
}

}  // namespace warpglass::analysis
