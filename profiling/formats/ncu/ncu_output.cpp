#include "profiling/formats/ncu/ncu_output.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "profiling/formats/ncu/printed_values.h"
#include "profiling/formats/nsys_stats/lines.h"
#include "profiling/trace/counter_names.h"
#include "support/ascii.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::formats::ncu {
namespace {

constexpr std::string_view exportCommand = "ncu --import REPORT.ncu-rep --csv --page raw";

/// The first few of ncu's own errors and warnings, each once.
std::vector<std::string> messagesIn(std::span<const std::string_view> lines) {
    constexpr std::size_t maxMessages = 4;
    std::vector<std::string> messages;
    for (const std::string_view mark : {"==ERROR== ", "==WARNING== ", "Warning: Data collection"}) {
        for (const std::string_view line : lines) {
            const std::string_view words = trimmed(line);
            if (!words.starts_with(mark) || messages.size() == maxMessages) continue;
            std::string message = fmt::format("{:.400}", trimmed(words.substr(words.find(' ')), " ."));
            if (!contains(messages, message)) messages.push_back(std::move(message));
        }
    }
    return messages;
}

/// A cut at the end of a line leaves no trace, except that the last launch stops short of the one before it.
bool stopsShort(const std::vector<PrintedLaunch>& launches) {
    if (launches.size() < 2) return false;
    const PrintedLaunch& last = launches.back();
    const PrintedLaunch& before = launches[launches.size() - 2];
    // Sections that have only advice come and go, but the first and the last are the same throughout a process.
    if (last.process != before.process || before.sections.empty()) return false;
    return (last.sections.empty() || last.sections.front() == before.sections.front()) &&
           !contains(last.sections, before.sections.back());
}

/// Half a launch would be explained without its faults, so it is left out unless there is no other.
std::string leaveOutCut(PrintedPage& page) {
    if (!page.lastIsCut && !stopsShort(page.launches)) return page.cutOff ? "is cut off" : "";
    if (page.launches.size() == 1) {
        page.launches.front().advice.clear();
        return "is cut off within its first launch";
    }
    page.launches.pop_back();
    return fmt::format("is cut off within launch {}, which is left out", page.launches.size() + 1);
}

void addGpu(std::vector<ImportedGpu>& gpus, const PrintedLaunch& launch, const Counters& figures) {
    std::uint8_t device = 0;
    std::from_chars(launch.device.data(), launch.device.data() + launch.device.size(), device);
    gpus.resize(std::max<std::size_t>(gpus.size(), device + 1));
    ImportedGpu& gpu = gpus[device];
    if (!launch.gpuName.empty()) gpu.name = launch.gpuName;
    gpu.computeCapability = launch.computeCapability;
    if (const auto count = figures.find(metric::multiprocessors); count != figures.end() && count->second < 1e6)
        gpu.multiprocessors = static_cast<int>(count->second);
}

bool hasMoreThanShape(const CountedLaunch& launch) {
    return launch.values.size() > launch.values.count(metric::blocks) + launch.values.count(metric::threadsPerBlock);
}

[[noreturn]] void refusePage(const Imported& imported, const std::vector<std::string>& messages) {
    const auto refuse = [](const std::string& why) { throw UserError("is the output of Nsight Compute, but {}", why); };
    if (!imported.damage.empty()) refuse("is cut off before the first figure of a launch");
    if (imported.skipped > 0) refuse("none of its rows can be read: cells, numbers or units are missing or altered");
    if (!messages.empty()) refuse("has no figures. ncu said: " + messages.front());
    throw UserError(
        "is the output of Nsight Compute, but has {}. Profile with: ncu --set full --csv --page raw COMMAND",
        imported.launches.empty() ? "a header and no rows"
                                  : "none of the metrics that Warpglass reads, or has a prefix on each line");
}

}  // namespace

Table launchesTable(std::span<const CountedLaunch> launches) {
    Table table{"replayed_launches",
                "Launches",
                {{"launch", "Launch", Unit::Count},
                 {"kernel", "Kernel", Unit::Symbol},
                 {"blocks", "Blocks", Unit::Count},
                 {"threads_per_block", "Threads", Unit::Count},
                 {"replayed_ns", "Replayed time", Unit::Nanoseconds}}};
    for (const CountedLaunch& launch : launches) addLaunchRow(table, launch);
    return table;
}

void addLaunchRow(Table& table, const CountedLaunch& launch) {
    Row& row = table.rows.emplace_back(Row{std::int64_t{std::ssize(table.rows) + 1}, launch.kernel});
    for (const char* const name : {metric::blocks, metric::threadsPerBlock, metric::durationNs}) {
        const auto found = launch.values.find(name);
        row.push_back(found == launch.values.end() ? Cell() : Cell(static_cast<std::int64_t>(found->second)));
    }
}

bool hasPage(std::string_view text) {
    if (text.find("Kernel Name") == std::string_view::npos && text.find(", Context ") == std::string_view::npos)
        return false;
    return std::ranges::any_of(stats_text::linesOf(text),
                               [](std::string_view line) { return isCsvHeader(line) || isLaunchHeading(line); });
}

Imported parseOutput(std::string_view text, const ReadProgress& progress) {
    const std::vector<std::string_view> lines = stats_text::linesOf(text);
    PrintedPage page;
    readTextPage(lines, page);
    readCsvPage(lines, page);
    Imported imported{.format = "Nsight Compute output", .skipped = page.skipped, .damage = leaveOutCut(page)};
    const stats_text::DecimalMark mark = decimalMarkOf(page.launches);
    for (const PrintedLaunch& launch : page.launches) {
        reportProgress(progress,
                       static_cast<double>(imported.launches.size()) / static_cast<double>(page.launches.size()));
        imported.launches.push_back({launch.kernel, figuresOf(launch, mark, imported.skipped)});
        addGpu(imported.gpus, launch, imported.launches.back().values);
    }
    const std::vector<std::string> messages = messagesIn(lines);
    if (std::ranges::none_of(imported.launches, hasMoreThanShape)) refusePage(imported, messages);
    imported.tables.push_back(launchesTable(imported.launches));
    for (const std::string& message : messages) imported.notices.push_back("ncu said: " + message);
    return imported;
}

std::string describeOtherOutput(std::string_view text) {
    const auto has = [&](std::string_view words) { return text.find(words) != std::string_view::npos; };
    const auto instead = [](std::string_view what) {
        return fmt::format("is {}, which Warpglass does not read. Open the report itself, or export: {}", what,
                           exportCommand);
    };
    const bool listsCode = has(R"("Address","Source")") || (has("\nAddress ") && has("\nKernel Name "));
    if (listsCode || has(R"("Line No","Source")") || has("Warp Stall Sampling (Not-issued"))
        return instead("the source page of Nsight Compute");
    if (has(", Invocations ") || (has(R"("Kernel Name")") && has(R"("Invocations")")))
        return instead("a summary of Nsight Compute, from --print-summary");
    if (has("Launch Settings\n")) return instead("the session page of Nsight Compute");
    if (has("Section: ") && has("Metric Unit"))
        return "is a part of Nsight Compute's output, without the line above its sections that names the kernel";
    if (has(R"("Host Name","Kernel Name")")) return "is the output of Nsight Compute, but is cut off within its header";
    if (!has("==PROF==") && !has("==ERROR== ") && !has("==WARNING== No kernels")) return "";
    const std::vector<std::string> messages = messagesIn(stats_text::linesOf(text));
    if (!messages.empty()) return "is the output of Nsight Compute, with no figures. ncu said: " + messages.front();
    return has("==PROF== Report: ") ? "is only the log of Nsight Compute. Open the report that it names"
                                    : "is the output of Nsight Compute, but ends before its figures";
}

}  // namespace warpglass::formats::ncu
