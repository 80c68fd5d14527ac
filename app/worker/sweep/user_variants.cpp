// The parts of a sweep that a user's own variants need: compiling, sanitizing, and their output.

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>

#include <fmt/format.h>

#include "app/worker/compile/disassembly.h"
#include "app/worker/compile/sanitizer.h"
#include "app/worker/sweep/counter_plan.h"
#include "app/worker/sweep/sweep_executor.h"
#include "gpu/harness/pass_names.h"
#include "gpu/harness/value_syntax.h"
#include "gpu/workbench/source_text.h"

namespace warpglass::worker {
namespace {

constexpr std::string_view unsanitizedMark = "It could not be sanitized: ";

}  // namespace

/// Does nothing if the compilers are at work for this GPU already.
void SweepExecutor::startCompiling(const std::vector<Point>& points) {
    // Submissions compile side by side, so a short timeout would fail one for the slowness of the others.
    constexpr double usualTimeoutSeconds = 180;
    const std::string capability = gpu() != nullptr ? gpu()->computeCapability : "";
    if (code_.files.empty() || (builder_ && builder_->computeCapability() == capability)) return;
    builder_.emplace(code_, capability,
                     request_.options.timeoutSeconds > 0 && !request_.options.isolated ? request_.options.timeoutSeconds
                                                                                       : usualTimeoutSeconds);
    for (const Point& point : points) {
        const Variant& variant = code_.experiment.descriptor.variant(point.variant);
        const bool runsHere = variant.processor == Processor::Cpu || gpu() != nullptr;
        if (!variant.fromFolder || !(runsHere || request_.compileOnly)) continue;
        if (!workbench::whyUnsuited(code_, point, gpu() != nullptr || request_.compileOnly).empty()) continue;
        for (const workbench::BuildUnit& unit : workbench::unitsFor(code_, point, gpu() != nullptr)) {
            // Checking a file leaves out a built-in experiment's own.
            if (!request_.compileOnly || request_.sources.contains(unit.file) || request_.sources.empty())
                builder_->add(unit);
        }
    }
    builder_->advance();
}

/// Every compiler has ended when this returns, so none runs while a point is timed.
void SweepExecutor::finishCompiling() {
    if (!builder_) return;
    while (builder_->advance()) {
        progress_ = {.stage = builder_->progress()};
        keepInTouch();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    std::set<std::string> listed;
    for (auto [key, report] : builder_->reports()) {
        if (request_.withAssembly && workbench::isCuda(report.file) && workbench::isVariantFile(report.file) &&
            builder_->libraries().contains(key) && listed.insert(report.file).second) {
            keepInTouch();
            addAssembly(builder_->libraries().at(key), report);
        }
        parent_.send(report);
    }
}

std::string SweepExecutor::compileError(const Point& point) const {
    if (!code_.experiment.descriptor.variant(point.variant).fromFolder) return "";
    for (const workbench::BuildUnit& unit : workbench::unitsFor(code_, point, gpu() != nullptr)) {
        if (std::string error = builder_->reports().at(unit.key()).firstError(); !error.empty()) return error;
    }
    return "";
}

/// The points of a group run the same code, and differ only in their numbers.
Point SweepExecutor::sanitizerGroupOf(Point point) const {
    const Variant& variant = code_.experiment.descriptor.variant(point.variant);
    const Settings macros =
        variant.fromFolder ? workbench::buildUnit(code_, variant.sources.front(), point.settings).settings : Settings();
    std::erase_if(point.settings, [&](const auto& setting) {
        const Parameter& parameter = code_.experiment.descriptor.parameter(setting.first);
        return parameter.shapesInput && parameter.type != ValueType::Word && !macros.contains(parameter.name);
    });
    return point;
}

void SweepExecutor::sanitize(const std::vector<Point>& points) {
    const Experiment& experiment = code_.experiment;
    std::map<Point, Point> smallest;
    for (const Point& point : points) {
        const Variant& variant = experiment.descriptor.variant(point.variant);
        if (variant.processor != Processor::Gpu || gpu() == nullptr) continue;
        if (variant.fromFolder && (!workbench::whyUnsuited(code_, point, true).empty() || !compileError(point).empty()))
            continue;
        Point& known = smallest.try_emplace(sanitizerGroupOf(point), point).first->second;
        if (experiment.work(point).amount < experiment.work(known).amount) known = point;
    }
    if (smallest.empty())
        return parent_.send(
            Notice{"Nothing was sanitized, since compute-sanitizer watches only variants that run on a GPU"});

    const PrivateFolder folder(std::filesystem::temp_directory_path());
    for (auto& [group, point] : smallest) {
        // Submissions are run only at a large size, where a right one would time out under the sanitizer.
        if (const std::string& size = experiment.sizeParameter;
            request_.options.isolated && point.settings.contains(size) && !group.settings.contains(size)) {
            const std::vector<Value> usual = parseValues(experiment.descriptor.parameter(size),
                                                         presetRequest(experiment.descriptor).values.at(size));
            point.settings[size] = std::min(point.settings[size], std::ranges::min(usual));
        }
        for (const std::string tool : sanitizerTools) {
            const std::filesystem::path log = folder.path() / "log";
            retireRunner();
            std::filesystem::remove(log);
            runnerWrapper_ = sanitizerCommand(tool, log);
            std::string failure;
            try {
                perform({.task = Task::Sanitize, .point = point}, [](Message&) {});
            } catch (const protocol::LinkLost& lost) {
                failure = lost.what();
            }
            retireRunner();
            runnerWrapper_.clear();
            const SanitizerOutcome outcome =
                readSanitizerLog(tool, (std::ostringstream() << std::ifstream(log).rdbuf()).str());
            if (outcome.finding.empty() && outcome.completed && failure.empty()) continue;
            findings_[group] = !outcome.finding.empty()
                                   ? outcome.finding
                                   : fmt::format("{}{} did not finish. {}", unsanitizedMark, tool, failure);
            break;
        }
    }
}

void SweepExecutor::addUsersDetails(PointResult& result) const {
    if (code_.experiment.descriptor.variant(result.point.variant).fromFolder) {
        result.output = printed_;
        const std::string& stage = progress_.stage;
        if (result.status == Status::Failed && (stage.starts_with(oddSizeStage) || stage.starts_with(supportStage)))
            result.reason = fmt::format("While {}: {}", stage, result.reason);
    }
    const auto finding = findings_.empty() ? findings_.end() : findings_.find(sanitizerGroupOf(result.point));
    if (finding == findings_.end() || result.status == Status::Skipped) return;
    const bool unsanitized = finding->second.starts_with(unsanitizedMark);
    if (unsanitized && result.status != Status::Ok) return;
    result.reason = result.reason.empty() ? finding->second : result.reason + ". " + finding->second;
    if (result.status == Status::Ok) result.status = unsanitized ? Status::Failed : Status::Wrong;
    if (!result.timed()) result.measurement = {};
}

}  // namespace warpglass::worker
