#include "app/analysis/charts/summary_charts.h"

#include <algorithm>

#include <fmt/format.h>

#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"

namespace warpglass::analysis {
namespace {

/// A table's names with their totals, or with their durations where it lists events.
struct Totals {
    explicit Totals(const Table& table) {
        const auto values = std::ranges::find_if(table.columns, [](const Column& one) {
            return one.name.starts_with("Total") || one.name.starts_with("Duration") || one.name.starts_with("TAvg");
        });
        if (values == table.columns.end()) return;
        column = *values;
        for (const Row& row : table.rows) {
            largestFirst.emplace_back(numberIn(row[values - table.columns.begin()]).value_or(0),
                                      exact(row.back(), table.columns.back()));
            sum += largestFirst.back().first;
        }
        std::ranges::stable_sort(largestFirst, std::greater(), [](const auto& total) { return total.first; });
    }

    std::string shareOf(double value) const { return readable(100 * value / sum, {.unit = Unit::Percent}); }

    Column column;
    std::vector<std::pair<double, std::string>> largestFirst;
    double sum = 0;
};

SeriesColour colourIndexOf(const Table& table, std::string_view name) {
    if (name.starts_with("[CUDA mem"))
        return {name.ends_with("to-Host]") ? SeriesColour::Of::CopyOut : SeriesColour::Of::CopyIn};
    constexpr int blue = 3;
    return table.name.starts_with("cuda_gpu") ? SeriesColour{SeriesColour::Of::Compute}
                                              : SeriesColour{SeriesColour::Of::Variant, blue};
}

}  // namespace

Chart totalsChart(const TraceSource& source, const Table& table, std::size_t maxBars) {
    const Totals totals(table);
    const std::size_t count = totals.largestFirst.size();
    const std::string title = count > maxBars ? fmt::format("{}: the largest {} of {}", table.title, maxBars,
                                                            readableCount(std::ssize(table.rows)))
                                              : table.title;
    Chart chart = emptyChart(source, title, table.rows.empty() ? table.note : "This table has no totals to draw.");
    if (totals.sum <= 0) return chart;
    RowChart rows{.axis = totals.column};
    for (const auto& [value, name] : std::span(totals.largestFirst).first(std::min(count, maxBars))) {
        const std::string text = fmt::format("{} · {}", readable(value, totals.column), totals.shareOf(value));
        rows.bars.push_back({.label = symbols::briefSymbol(name),
                             .valueText = text,
                             .seriesColour = colourIndexOf(table, name),
                             .mark = {.value = value, .tooltip = fmt::format("{:.160}\n{}", name, text)}});
    }
    chart.body = std::move(rows);
    return chart;
}

const Table& mainTable(std::span<const Table> tables) {
    for (const std::string_view prefix : {"cuda_gpu_kern_sum", "cuda_gpu_sum", "cuda_gpu", "cuda"}) {
        const auto found =
            std::ranges::find_if(tables, [&](const Table& table) { return table.name.starts_with(prefix); });
        if (found != tables.end()) return *found;
    }
    return tables.front();
}

std::vector<TextSpan> tablesAnswer(std::span<const Table> tables) {
    const Table& table = mainTable(tables);
    const Totals totals(table);
    if (totals.sum <= 0) return {{"These tables have no totals."}};
    const auto& [value, name] = totals.largestFirst.front();
    return {{symbols::briefSymbol(name), true},
            {fmt::format(" is the largest of {} in {}: ", counted(table.rows.size(), "row"), table.title)},
            {readable(value, totals.column), true},
            {fmt::format(", or {} of their {}.", totals.shareOf(value), readable(totals.sum, totals.column))}};
}

}  // namespace warpglass::analysis
