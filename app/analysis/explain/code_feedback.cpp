#include "app/analysis/explain/code_feedback.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/results/timing.h"
#include "profiling/table/units.h"
#include "support/find_by_name.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

class FeedbackWriter {
public:
    FeedbackWriter(const Recording& recording, const std::string& variant) : recording_(recording), variant_(variant) {
        for (std::size_t index = 0; index < recording.points().size(); ++index) {
            const RecordedPoint& point = at(index);
            if (point.header.get() == &recording.header() &&
                (variant.empty() ? point.variant().isUsers() : point.point.variant == variant))
                points_.push_back(index);
        }
    }

    CodeFeedback write() {
        feedback_.messages = compilerMessages(recording_);
        listResources();
        const auto compiles = [](const auto& build) { return build->firstError().empty(); };
        const bool anyTimed = std::ranges::any_of(points_, [&](std::size_t index) { return at(index).timed(); });
        if (!anyTimed && !std::ranges::all_of(recording_.builds(), compiles)) {
            const auto failed = std::ranges::count_if(recording_.builds(), std::not_fn(compiles));
            const bool someSettings = std::ranges::all_of(feedback_.messages, [](const CompilerMessage& message) {
                return !message.isError || !message.settings.empty();
            });
            if (someSettings) {
                conclude(Severity::Warning, "Partly compiles",
                         fmt::format("{} not compile.",
                                     failed == 1 ? "One setting does" : fmt::format("{} settings do", failed)));
            } else {
                conclude(Severity::Bad, "Does not compile", "It does not compile.");
            }
        } else if (recording_.header().request.compileOnly) {
            recording_.builds().empty() ? conclude(Severity::Warning, "Not compiled",
                                                   "Nothing was compiled, since it cannot run at any of these values.")
                                        : conclude(Severity::Good, "Compiles", "It compiles.");
        } else {
            judgePoints();
        }
        return feedback_;
    }

private:
    const RecordedPoint& at(std::size_t index) const { return *recording_.points()[index]; }

    std::vector<std::size_t> having(Status status) const {
        std::vector<std::size_t> found = points_;
        std::erase_if(found, [&](std::size_t index) { return at(index).status != status; });
        return found;
    }

    void conclude(Severity severity, std::string verdict, std::string summary) {
        feedback_.severity = severity;
        feedback_.verdict = std::move(verdict);
        feedback_.summary = std::move(summary);
    }

    /// " at n = 1024, TILE = 16", with only the parameters that the part sweeps.
    std::string placeOf(const RecordedPoint& point) const {
        std::vector<std::string> parts;
        for (const auto& setting : point.point.settings) {
            const auto differs = [&](std::size_t other) { return !agree({setting}, at(other).point.settings); };
            if (std::ranges::any_of(points_, differs))
                parts.push_back(setting.first + " = " + toString(setting.second));
        }
        return (variant_.empty() ? " in " + point.point.variant : "") +
               (parts.empty() ? "" : fmt::format(" at {}", fmt::join(parts, ", ")));
    }

    void listResources() {
        constexpr std::size_t maxLines = 6;
        const Variant* const variant = findNamed(recording_.descriptor().variants, variant_);
        for (const auto& build : recording_.builds()) {
            if (variant != nullptr && !contains(variant->sources, build->file)) continue;
            for (const KernelResources& kernel : build->kernels) {
                if (build->file.starts_with("reference.") || feedback_.resources.size() == maxLines) continue;
                feedback_.resources.push_back(fmt::format(
                    "{}: {}, {} of shared memory{}", toString(Point{kernel.name, build->settings}),
                    counted(kernel.registers, "register"), readableAmount(kernel.sharedBytes, "B"),
                    kernel.spillBytes > 0 ? fmt::format(", {} spilled", readableAmount(kernel.spillBytes, "B")) : ""));
            }
        }
    }

    void judgePoints() {
        const std::vector<std::size_t> right = having(Status::Ok);
        const std::vector<std::size_t> wrong = having(Status::Wrong);
        const std::vector<std::size_t> failed = having(Status::Failed);
        for (const std::size_t index : points_) {
            if (feedback_.output.empty()) feedback_.output = at(index).output;
        }
        if (!wrong.empty()) return blame(wrong, "Wrong");
        if (!failed.empty()) blame(failed, "Failed");
        if (!right.empty()) return praise(right, failed.size());
        if (points_.empty()) {
            const Variant* const variant = findNamed(recording_.descriptor().variants, variant_);
            const bool lacksGpu =
                variant != nullptr && variant->processor == Processor::Gpu && recording_.header().machine.gpus.empty();
            conclude(
                Severity::Warning, "Not run",
                lacksGpu ? "It was left out of this run, since it needs a GPU." : "It was not measured in this run.");
        }
        if (failed.empty() && !points_.empty())
            conclude(Severity::Warning, "Skipped", "Every point was skipped. " + at(points_.front()).reason + '.');
    }

    void blame(const std::vector<std::size_t>& bad, const std::string& word) {
        const RecordedPoint& first = at(bad.front());
        conclude(Severity::Bad, word,
                 fmt::format("{}{}{}. {}.", word, placeOf(first),
                             bad.size() > 1 ? fmt::format(" ({} of {} points)", bad.size(), points_.size()) : "",
                             first.reason));
        feedback_.point = bad.front();
        feedback_.hasErrorMap = first.measurement.verdict.errorMap.has_value();
        const auto isKnown = [&](const auto& build) { return build->firstError() == first.reason; };
        if (std::ranges::any_of(recording_.builds(), isKnown)) return;
        if (first.variant().processor == Processor::Gpu && !recording_.header().request.options.sanitize)
            feedback_.advice = "To look for a race or a bad access, tick Workbench > Sanitize Each Run, and run again.";
        if (const std::optional<CompilerMessage> located = messageAtLine(first.reason, first.variant().sources))
            feedback_.messages.push_back(*located);
    }

    void praise(const std::vector<std::size_t>& right, std::size_t failures) {
        const std::size_t best = std::ranges::max(right, {}, [&](std::size_t index) {
            return std::pair(at(index).work.amount, -*timeNs(at(index), Timing::Region));
        });
        const RecordedPoint& point = at(best);
        feedback_.point = best;
        feedback_.timeNs = *timeNs(point, Timing::Region);
        Settings problem = point.point.settings;
        std::erase_if(problem, [&](const auto& setting) {
            return !recording_.descriptor().parameter(setting.first).shapesInput;
        });
        feedback_.where = toString(Point{point.device + ',', problem});

        const std::string time = readableTime(feedback_.timeNs);
        const std::optional<RooflineLimit> bound = rooflineLimitOf(point);
        const std::string count = right.size() < points_.size()
                                      ? fmt::format(" at {} of {} points", right.size(), points_.size())
                                  : right.size() == 2 ? " at both points"
                                  : right.size() > 1  ? fmt::format(" at all {} points", right.size())
                                                      : "";
        std::string summary = fmt::format("Right{}. It takes {}{}{}.", count, time, placeOf(point),
                                          bound ? ", which is " + describe(*bound) : "");
        if (failures > 0) addSentence(summary, feedback_.summary);
        conclude(failures > 0 || (bound && bound->beaten) ? Severity::Warning : Severity::Good, time, summary);
    }

    const Recording& recording_;
    const std::string& variant_;
    std::vector<std::size_t> points_;
    CodeFeedback feedback_;
};

}  // namespace

CodeFeedback codeFeedback(const Recording& recording, const std::string& variant) {
    const RunEnd& ending = *recording.ending();
    CodeFeedback feedback = recording.started() ? FeedbackWriter(recording, variant).write() : CodeFeedback();
    if (ending.outcome == Outcome::Finished) return feedback;
    const bool stopped = ending.outcome == Outcome::Stopped;
    const std::string why = stopped ? "The run was stopped." : ending.explanation() + '.';
    if (feedback.point) {
        addSentence(feedback.summary, why);
        return feedback;
    }
    return {.severity = stopped ? Severity::Warning : Severity::Bad,
            .summary = why,
            .verdict = stopped ? "Stopped" : "Not run",
            .messages = feedback.messages};
}

std::optional<CompilerMessage> messageAtLine(const std::string& text, const std::vector<std::string>& files) {
    for (const std::string& file : files) {
        const std::size_t start = text.find(file + ':');
        int line = 0;
        if (start == std::string::npos) continue;
        const char* const end =
            std::from_chars(text.data() + start + file.size() + 1, text.data() + text.size(), line).ptr;
        if (line <= 0) continue;
        // Earlier sentences are not about the line.
        const std::size_t stop = text.rfind(". ", start);
        const std::size_t first = start == 0 ? std::min<std::size_t>(end - text.data() + 2, text.size())
                                  : stop != std::string::npos ? stop + 2
                                                              : 0;
        return CompilerMessage{{file, line, true, text.substr(first)}};
    }
    return std::nullopt;
}

}  // namespace warpglass::analysis
