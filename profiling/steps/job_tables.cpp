#include "profiling/steps/job_tables.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "profiling/steps/straggler.h"
#include "profiling/symbols/symbol.h"
#include "support/sentence_text.h"

namespace warpglass::steps {
namespace {

constexpr const char* noWorkNote = "No GPU work was traced.";

Cell wholeNumber(auto value) {
    return static_cast<std::int64_t>(value);
}

Table tableNamed(reports::ReportName report, std::vector<Column> columns) {
    return {std::string(report.name), std::string(report.title), std::move(columns)};
}

void addSplitColumns(Table& table, const Job& job) {
    const bool communicates =
        std::ranges::any_of(job.ranks, [](const Rank& rank) { return rank.work.communicationNs > 0; });
    table.columns.insert(
        table.columns.end(),
        {{"span_ns", "GPU span", Unit::Nanoseconds},
         {"idle_ns", "Idle in span", Unit::Nanoseconds},
         {"compute_ns", "Compute", Unit::Nanoseconds},
         {.name = "communication_ns", .label = "Communication", .unit = Unit::Nanoseconds, .fileOnly = !communicates},
         {.name = "overlap_percent", .label = "Overlap", .unit = Unit::Percent, .fileOnly = !communicates},
         {"copy_ns", "Exposed copies", Unit::Nanoseconds},
         {"gpu_events", "GPU events", Unit::Count}});
}

void addSplit(Row& row, const TimeSplit& work) {
    row.insert(row.end(), {work.span.lengthNs(), work.idleNs(), work.computeNs, work.communicationNs,
                           cellOf(work.overlapPercent()), work.copyNs, wholeNumber(work.events)});
}

Table ranksTable(const Job& job) {
    Table table = tableNamed(ranksReport, {{"rank", "Rank", Unit::Identifier}, {"gpu", "GPU", Unit::Identifier}});
    addSplitColumns(table, job);
    const bool hasNodes = std::ranges::any_of(job.ranks, [](const Rank& rank) { return rank.node.has_value(); });
    table.columns.insert(table.columns.end(),
                         {{.name = "node", .label = "Node", .unit = Unit::Identifier, .fileOnly = !hasNodes},
                          {"process", "Process", Unit::Identifier},
                          {"gpu_name", "Card"}});
    for (const Rank& rank : job.ranks) {
        Row& row = table.rows.emplace_back(Row{wholeNumber(rank.rank), wholeNumber(rank.device)});
        addSplit(row, rank.work);
        row.insert(row.end(), {rank.node ? wholeNumber(*rank.node) : Cell(), wholeNumber(rank.process),
                               rank.gpuName.empty() ? Cell() : rank.gpuName});
    }
    table.note = job.ranks.empty() ? noWorkNote : lateRanksNote(job);
    if (std::ranges::any_of(job.ranks, [](const Rank& rank) { return rank.pausedNs > 0; }))
        addSentence(table.note, "Idle time includes the pauses of the recording.");
    addSentence(table.note, ranksNote(job));
    return table;
}

Table stepsTable(const Job& job) {
    const bool alone = job.ranks.size() == 1;
    Table table =
        tableNamed(stepsReport, {{.name = "rank", .label = "Rank", .unit = Unit::Identifier, .fileOnly = alone},
                                 {.name = "gpu", .label = "GPU", .unit = Unit::Identifier, .fileOnly = alone},
                                 {"step", "Step", Unit::Identifier},
                                 {"phase", "Phase"},
                                 {"duration_ns", "Duration", Unit::Nanoseconds},
                                 {"idle_in_step_ns", "Idle in step", Unit::Nanoseconds}});
    addSplitColumns(table, job);
    table.columns.insert(table.columns.end(),
                         {{.name = "start_ns", .label = "Start", .unit = Unit::Nanoseconds, .fileOnly = true},
                          {.name = "end_ns", .label = "End", .unit = Unit::Nanoseconds, .fileOnly = true}});
    for (const Rank& rank : job.ranks) {
        for (const Step& step : rank.steps) {
            Row& row = table.rows.emplace_back(Row{wholeNumber(rank.rank), wholeNumber(rank.device), step.number,
                                                   std::string(phaseName(step.phase)), step.span.lengthNs(),
                                                   wholeNumber(step.time.idleNs)});
            addSplit(row, step.work);
            row.insert(row.end(), {step.span.startNs, step.span.endNs});
        }
    }
    table.note = job.ranks.empty() ? noWorkNote : stepSourceNote(*leadingRank(job));
    if (!table.rows.empty())
        addSentence(table.note, "From GPU span on, the columns are of the work that the step launched.");
    return table;
}

double percentOfAll(std::int64_t ns, const OperatorTree& tree) {
    return 100 * static_cast<double>(ns) / static_cast<double>(std::max<std::int64_t>(tree.front().gpuNs, 1));
}

Table operatorsTable(const OperatorTree& tree) {
    struct Sum {
        std::int64_t selfNs = 0;
        std::int64_t events = 0;
        std::int64_t totalNs = 0;
    };
    std::map<std::string, Sum> sums;
    for (const OperatorNode& node : tree) {
        const bool isOperator = node.is == OperatorNode::Is::Operator;
        if (node.is == OperatorNode::Is::GpuWork || (!isOperator && node.selfEvents == 0)) continue;
        Sum& sum = sums[isOperator ? node.name : "(no operator)"];
        sum.selfNs += node.selfNs;
        sum.events += node.selfEvents;
        // An operator that calls itself counts once.
        const OperatorNode* above = &tree[node.parent];
        while (above->is != OperatorNode::Is::Root && (above->is != node.is || above->name != node.name))
            above = &tree[above->parent];
        sum.totalNs += !isOperator ? node.selfNs : above->is == OperatorNode::Is::Root ? node.gpuNs : 0;
    }
    Table table = tableNamed(operatorsReport, {{"name", "Operator"},
                                               {"self_gpu_ns", "Self GPU time", Unit::Nanoseconds},
                                               {"gpu_events", "GPU events", Unit::Count},
                                               {"self_percent", "Share", Unit::Percent},
                                               {"total_gpu_ns", "Total GPU time", Unit::Nanoseconds}});
    table.note = operatorsNote(tree);
    if (!hasOperators(tree)) return table;
    for (const auto& [name, sum] : sums)
        table.rows.push_back({name, sum.selfNs, sum.events, percentOfAll(sum.selfNs, tree), sum.totalNs});
    std::ranges::stable_sort(table.rows, std::greater(),
                             [](const Row& row) { return std::pair(numberIn(row[1]), numberIn(row.back())); });
    return table;
}

void addBranch(Table& table, const OperatorTree& tree, const OperatorNode& parent, std::int64_t depth,
               const std::string& path) {
    for (const std::size_t child : parent.children) {
        const OperatorNode& node = tree[child];
        table.rows.push_back({node.gpuNs, percentOfAll(node.gpuNs, tree), node.selfNs, node.events, depth,
                              node.is == OperatorNode::Is::GpuWork ? "gpu" : "host", path, node.name});
        if (!node.children.empty())
            addBranch(table, tree, node, depth + 1, path.empty() ? node.name : path + " > " + node.name);
    }
}

Table treeTable(const OperatorTree& tree) {
    Table table =
        tableNamed(operatorTreeReport, {{"total_gpu_ns", "Total GPU time", Unit::Nanoseconds},
                                        {"total_percent", "Share", Unit::Percent},
                                        {"self_gpu_ns", "Self GPU time", Unit::Nanoseconds},
                                        {"gpu_events", "GPU events", Unit::Count},
                                        {.name = "depth", .label = "Depth", .unit = Unit::Count, .fileOnly = true},
                                        {.name = "side", .label = "Side", .fileOnly = true},
                                        {"within", "Within"},
                                        {"name", "Name", Unit::Symbol}});
    addBranch(table, tree, tree.front(), 0, "");
    table.note = operatorsNote(tree);
    return table;
}

}  // namespace

std::optional<Table> jobTable(std::string_view name, const Job& job) {
    if (name == stepsReport.name) return stepsTable(job);
    if (name == operatorsReport.name) return operatorsTable(job.operators);
    if (name == operatorTreeReport.name) return treeTable(job.operators);
    if (name == ranksReport.name) return ranksTable(job);
    return std::nullopt;
}

std::string_view phaseName(StepPhase phase) {
    constexpr std::array<std::string_view, 4> names{"warm-up", "steady", "slow", "incomplete"};
    return names[static_cast<std::size_t>(phase)];
}

std::string stepSourceNote(const Rank& rank) {
    if (rank.steps.empty())
        return "No steps were found: no range and no sequence of kernels repeats through most of the GPU's work.";
    std::string note = rank.stepSource == StepSource::Period
                           ? fmt::format("Steps are the repeats in the sequence of GPU work, each with one {}.",
                                         symbols::briefSymbol(rank.stepName))
                           : fmt::format("Each step begins with the range '{}'.", rank.stepName);
    if (rank.repeatsPerStep > 1)
        addSentence(note, fmt::format("There are so many that each step here is {} of them.", rank.repeatsPerStep));
    return note;
}

std::string ranksNote(const Job& job) {
    std::set<std::uint32_t> present;
    std::set<std::optional<std::uint32_t>> nodes;
    for (const Rank& rank : job.ranks) {
        if (rank.rankIsKnown) present.insert(rank.rank);
        nodes.insert(rank.node);
    }
    std::string note;
    const std::uint64_t expected =
        std::max<std::uint64_t>(job.rankCount, present.empty() ? 0 : *present.rbegin() + std::uint64_t{1});
    if (!present.empty() && present.size() < expected) {
        std::uint32_t first = 0;
        while (present.contains(first)) ++first;
        const std::uint64_t missing = expected - present.size();
        note = missing == 1
                   ? fmt::format("Rank {} is missing, or has no GPU work.", first)
                   : fmt::format("Only {} of {}{} ranks {} here with GPU work; the first that is missing is rank {}.",
                                 present.size(), job.rankCount == expected ? "the job's " : "at least ", expected,
                                 present.size() == 1 ? "is" : "are", first);
    }
    if (!job.hasSeveralProcesses()) return note;
    if (!std::ranges::all_of(job.ranks, &Rank::rankIsKnown))
        addSentence(note, "Processes whose rank is not in the trace are numbered in order.");
    if (nodes.contains(std::nullopt) || nodes.size() > 1) {
        addSentence(
            note,
            fmt::format("{} lined up by their wall clocks, whose offsets are not known. Each row uses one clock only.",
                        nodes.contains(std::nullopt) ? "If the ranks ran on several nodes, those are"
                                                     : fmt::format("The {} nodes are", nodes.size())));
    } else {
        addSentence(note, "The ranks ran on one node, and share its clock.");
    }
    return note;
}

bool hasOperators(const OperatorTree& tree) {
    return std::ranges::any_of(tree, [](const OperatorNode& node) {
        return node.is == OperatorNode::Is::Operator || node.is == OperatorNode::Is::Annotation;
    });
}

std::string operatorsNote(const OperatorTree& tree) {
    if (tree.front().events == 0) return noWorkNote;
    if (hasOperators(tree)) return "GPU time counts where it was launched. Work that overlaps counts each time.";
    return "No GPU work was launched in an operator or a range. Add NVTX ranges, or in PyTorch run the loop under "
           "torch.autograd.profiler.emit_nvtx().";
}

}  // namespace warpglass::steps
