#include "profiling/formats/ncu/printed_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "profiling/trace/counter_names.h"
#include "support/ascii.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::formats::ncu {
namespace {

using stats_text::DecimalMark;

/// One side of a unit such as "Kbyte/block" or "cycle/nsecond", in its base unit. None if it is not known.
std::optional<double> sizeOfUnit(std::string_view unit) {
    constexpr std::array<std::string_view, 13> bases{"",     "%",      "byte",    "hz",     "cycle",    "inst", "block",
                                                     "warp", "sector", "sectors", "thread", "register", "SM"};
    if (contains(bases, unit) || unit == "request" || unit == "s" || unit == "second") return 1;
    const std::string_view rest = unit.substr(1);
    const bool ofTime = rest == "s" || rest == "second";
    const std::size_t power = std::string_view(ofTime ? "mun" : "KMGTP").find(unit.front());
    if (power == std::string_view::npos || (!ofTime && !contains(bases, rest))) return std::nullopt;
    return std::pow(ofTime ? 1e-3 : 1e3, power + 1);
}

/// What the printed number is multiplied by.
std::optional<double> factorOf(std::string_view name, std::string_view unit) {
    const bool isDuration = name == metric::durationNs;
    if (isDuration && !unit.ends_with('s') && !unit.ends_with("second")) return std::nullopt;
    // These are scaled as a rule, so a missing unit cannot be taken for the base unit.
    if (unit.empty() && (name.starts_with("dram__") || name.find("shared_mem_per") != std::string_view::npos ||
                         name.ends_with("per_second")))
        return std::nullopt;
    const std::size_t slash = std::min(unit.find('/'), unit.size());
    const std::optional<double> above = sizeOfUnit(unit.substr(0, slash));
    const std::optional<double> below = sizeOfUnit(unit.substr(std::min(slash + 1, unit.size())));
    if (!above || !below) return std::nullopt;
    return *above / *below * (isDuration ? 1e9 : 1);
}

std::optional<double> printedNumber(std::string_view cell, DecimalMark mark) {
    const auto quantity = stats_text::quantityIn(trimmed(cell.substr(0, cell.find('('))), mark);
    return quantity && !quantity->scale ? std::optional(quantity->value) : std::nullopt;
}

/// "(32, 32, 1)" gives 1024, and anything else NaN.
double volumeIn(std::string_view shape) {
    if (std::ranges::count(shape, ',') != 2) return NAN;
    double volume = 1;
    for (int i = 0; i < 3; ++i) {
        const std::size_t end = std::min(shape.find(','), shape.size());
        volume *= printedNumber(trimmed(shape.substr(0, end), "() "), DecimalMark::Point).value_or(NAN);
        shape.remove_prefix(std::min(end + 1, shape.size()));
    }
    return volume;
}

/// The number after the last of these phrases, which must follow one another closely.
std::optional<double> numberAfter(std::string_view advice, std::initializer_list<std::string_view> phrases) {
    constexpr std::size_t sentence = 200;
    for (const std::string_view phrase : phrases) {
        const std::size_t at = advice.find(phrase);
        if (at == std::string_view::npos) return std::nullopt;
        advice = advice.substr(at + phrase.size(), sentence);
    }
    double value = 0;
    const bool read = std::from_chars(advice.begin(), advice.end(), value).ec == std::errc();
    return read && value >= 0 ? std::optional(value) : std::nullopt;
}

/// The details page has no row for uncoalesced accesses or bank conflicts, but its advice quotes their counts.
void addAdvised(const PrintedLaunch& launch, Counters& metrics) {
    const auto addExcess = [&](std::string_view opening, const char* all, const char* ideal) {
        const std::optional<double> excess = numberAfter(launch.advice, {opening, "a total of "});
        const std::optional<double> total = numberAfter(launch.advice, {opening, "of the total "});
        if (excess && total) metrics.insert({{all, *total}, {ideal, *total - *excess}});
        // The rules of this section speak up about any excess at all.
        if (contains(launch.sections, "Source Counters") && !launch.advice.empty() &&
            lowerCase(launch.advice).find(opening) == std::string::npos)
            metrics.insert({{all, 0}, {ideal, 0}});
    };
    addExcess("uncoalesced global access", part::sectors, part::idealSectors);
    addExcess("uncoalesced shared access", part::wavefronts, part::idealWavefronts);
    for (const auto& [name, opening] : {std::pair(metric::loadBytesPerSector, "pattern for global loads"),
                                        {metric::storeBytesPerSector, "pattern for global stores"}}) {
        if (const std::optional<double> used = numberAfter(launch.advice, {opening, "On average, only "}))
            metrics.emplace(name, *used);
    }
}

}  // namespace

DecimalMark decimalMarkOf(std::span<const PrintedLaunch> launches) {
    std::int64_t pointsLead = 0;
    const PrintedValue* open = nullptr;
    for (const PrintedLaunch& launch : launches) {
        for (const auto& [name, value] : launch.values) {
            const std::optional<double> withPoint = printedNumber(value.number, DecimalMark::Point);
            const std::optional<double> withComma = printedNumber(value.number, DecimalMark::Comma);
            pointsLead += int{withPoint.has_value()} - int{withComma.has_value()};
            if (withPoint && withComma && withPoint != withComma &&
                (open == nullptr || factorOf(name, value.unit) > 1.5))
                open = &value;
        }
    }
    if (pointsLead != 0 || open == nullptr) return pointsLead < 0 ? DecimalMark::Comma : DecimalMark::Point;
    // Nanoseconds, bytes and counts are whole, so there the mark groups digits.
    if (open->unit.starts_with('n') || sizeOfUnit(open->unit) == 1)
        return open->number.find(',') == std::string::npos ? DecimalMark::Comma : DecimalMark::Point;
    throw UserError(
        "has numbers such as {:.40} {:.20}, and nothing tells whether that mark is for decimals or thousands. Export "
        "it "
        "again with: --print-units base",
        open->number, open->unit);
}

Counters figuresOf(const PrintedLaunch& launch, DecimalMark mark, std::uint64_t& unread) {
    Counters metrics;
    std::optional<double> stepNs;
    for (const auto& [name, value] : launch.values) {
        // A counter that the chip lacks, or a pass that failed.
        if (value.number.empty() || value.number.ends_with("n/a") || value.number.ends_with("nan")) continue;
        const std::optional<double> number = printedNumber(value.number, mark);
        const std::optional<double> factor = factorOf(name, value.unit);
        if (!number || !factor || !(*number * *factor < 1e18)) {
            ++unread;
        } else if (name == metric::durationNs) {
            const std::size_t point = value.number.find(static_cast<char>(mark));
            stepNs = *factor / std::pow(10, point == std::string::npos ? 0 : value.number.size() - point - 1);
            metrics.emplace(name, std::round(*number * *factor));
        } else {
            metrics.emplace(name, *number * *factor);
        }
    }
    for (const auto& [name, shape] :
         {std::pair(metric::blocks, &launch.grid), {metric::threadsPerBlock, &launch.block}}) {
        if (const double volume = volumeIn(*shape); volume < 1e18) metrics[name] = volume;
    }
    addAdvised(launch, metrics);
    Counters figures = figuresFrom(metrics);
    if (stepNs) figures.emplace(metric::durationStepNs, *stepNs);
    return figures;
}

}  // namespace warpglass::formats::ncu
