#include "profiling/formats/stats_text/headings.h"

#include <algorithm>
#include <map>

#include "support/letters.h"

namespace warpglass::stats_text {

Heading headingOf(std::string_view name) {
    static const std::map<std::string, std::string, std::less<>> keys{
        {"time%", "share"},      {"%", "share"},         {"%time", "share"},       {"percent", "share"},
        {"totaltime", "total"},  {"instances", "count"}, {"numcalls", "count"},    {"calls", "count"},
        {"operations", "count"}, {"average", "avg"},     {"mean", "avg"},          {"median", "med"},
        {"minimum", "min"},      {"maximum", "max"},     {"kernelname", "kernel"}, {"call", "apiname"},
    };
    Heading heading;
    const std::size_t bracket = name.find_first_of("([");
    if (bracket != std::string_view::npos) {
        // A rate, as in "MB/s" or "MBps", has the scale of its size.
        const std::string_view unit = name.substr(bracket + 1, name.find_first_of(")]/p", bracket) - bracket - 1);
        heading.scale = scaleNamed(unit);
        if (unit != "%") name = name.substr(0, bracket);
    }
    heading.label = trimmed(name);
    std::ranges::copy_if(lowerCase(name), std::back_inserter(heading.key),
                         [](char letter) { return (letter >= 'a' && letter <= 'z') || letter == '%'; });
    if (const auto usual = keys.find(heading.key); usual != keys.end()) heading.key = usual->second;
    return heading;
}

std::optional<Scale> scaleNamed(std::string_view unit) {
    // The micro sign and the Greek mu look alike, and are two letters.
    static const std::map<std::string, Scale, std::less<>> scales{
        {"ns", {true, 1}},          {"nsec", {true, 1}},        {"us", {true, 1e3}},           {"µs", {true, 1e3}},
        {"μs", {true, 1e3}},        {"usec", {true, 1e3}},      {"ms", {true, 1e6}},           {"msec", {true, 1e6}},
        {"s", {true, 1e9}},         {"sec", {true, 1e9}},       {"b", {false, 1e-6}},          {"bytes", {false, 1e-6}},
        {"kb", {false, 1e-3}},      {"mb", {false, 1}},         {"gb", {false, 1e3}},          {"tb", {false, 1e6}},
        {"kib", {false, 1.024e-3}}, {"mib", {false, 1.048576}}, {"gib", {false, 1073.741824}},
    };
    const auto found = scales.find(lowerCase(trimmed(unit)));
    return found == scales.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Heading> headingsOf(std::span<const std::string> names) {
    std::vector<Heading> headings(names.size());
    std::ranges::transform(names, headings.begin(), headingOf);
    // A bare "Time" is the share beside a total, and otherwise the total.
    if (const auto time = placeOf(headings, "time"))
        headings[*time].key = placeOf(headings, "total") ? "share" : "total";
    return headings;
}

std::optional<std::size_t> placeOf(std::span<const Heading> headings, std::string_view key) {
    const auto found = std::ranges::find(headings, key, &Heading::key);
    return found == headings.end() ? std::nullopt : std::optional<std::size_t>(found - headings.begin());
}

bool isReportHeader(std::span<const Heading> headings) {
    const auto has = [&](std::string_view key) { return placeOf(headings, key).has_value(); };
    const bool named = has("name") || has("kernel") || has("apiname") || has("operation") || has("range");
    const bool summed = has("total") && (has("count") || has("share") || has("avg"));
    return named && (summed || has("tavg") || (has("start") && has("duration") && has("grdx")));
}

}  // namespace warpglass::stats_text
