#include "profiling/formats/chrome/pytorch_names.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "profiling/trace/kind_names.h"
#include "support/find_by_name.h"

namespace warpglass::formats::pytorch {
namespace {

using Category = std::pair<std::string_view, EventKind>;

// The first of each kind is the one that is written. The capitals are those of 2021.
constexpr std::array<Category, 14> categories{{
    {"cpu_op", EventKind::Operator},
    {"cuda_runtime", EventKind::ApiCall},
    {"kernel", EventKind::Kernel},
    {"cuda_driver", EventKind::ApiCall},
    {"gpu_memcpy", EventKind::Copy},
    {"gpu_memset", EventKind::Memset},
    {"user_annotation", EventKind::Range},
    {"gpu_graph", EventKind::Graph},
    {"nvtx_mark", EventKind::Mark},
    {"Operator", EventKind::Operator},
    {"Runtime", EventKind::ApiCall},
    {"Kernel", EventKind::Kernel},
    {"Memcpy", EventKind::Copy},
    {"Memset", EventKind::Memset},
}};

// In the order of CopyKind.
constexpr std::array<std::string_view, 14> directions{"Unknown", "HtoD",         "DtoH",         "HtoA",        "AtoH",
                                                      "AtoA",    "AtoD",         "DtoA",         "DtoD",        "HtoH",
                                                      "PtoP",    "Unified HtoD", "Unified DtoH", "Unified DtoD"};

template <class Kind>
Kind kindNamed(const auto& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? Kind::Unknown : static_cast<Kind>(found - names.begin());
}

/// Empty if `before` is missing. With no `after`, it runs to the end.
std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const std::size_t start = text.find(before);
    if (start == std::string_view::npos) return "";
    text.remove_prefix(start + before.size());
    return text.substr(0, text.find(after));
}

std::string_view takeDigits(std::string_view& text) {
    const auto count = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) - text.begin();
    return std::exchange(text, text.substr(count)).substr(0, count);
}

bool takeSign(std::string_view& text, char sign) {
    if (!text.starts_with(sign)) return false;
    text.remove_prefix(1);
    return true;
}

}  // namespace

std::optional<EventKind> kindOf(std::string_view category) {
    const auto* const found = std::ranges::find(categories, category, &Category::first);
    return found == categories.end() ? std::nullopt : std::optional(found->second);
}

std::string_view categoryOf(EventKind kind) {
    return std::ranges::find(categories, kind, &Category::second)->first;
}

bool isIgnored(std::string_view category) {
    constexpr std::array<std::string_view, 7> ignored{
        "python_function", "gpu_user_annotation", "cuda_sync", "cuda_event", "overhead", "Trace", "Python"};
    return contains(ignored, category);
}

Id idIn(std::string_view text) {
    std::string_view digits = text.substr(0, 0);
    bool standsAlone = false;
    for (std::string_view rest = text; !rest.empty();) {
        const bool alone = rest.size() == text.size() ||
                           std::isalpha(static_cast<unsigned char>(text[text.size() - rest.size() - 1])) == 0;
        const std::string_view run = takeDigits(rest);
        if (run.empty()) rest.remove_prefix(1);
        if (run.empty() || (standsAlone && !alone)) continue;
        digits = run;
        standsAlone = alone;
    }
    std::uint64_t number = 0;
    std::from_chars(digits.begin(), digits.end(), number);
    Id id{static_cast<std::uint32_t>(number)};
    if (digits.size() < text.size()) id.label.append(text.begin(), digits.begin()).append(digits.end(), text.end());
    return id;
}

std::string memoryNameOf(const Operation& operation) {
    if (operation.kind == EventKind::Memset)
        return fmt::format("Memset ({})", nameAmong(memoryKindNames, operation.destination));
    return fmt::format("Memcpy {} ({} -> {})", nameAmong(directions, operation.copyKind),
                       nameAmong(memoryKindNames, operation.source), nameAmong(memoryKindNames, operation.destination));
}

void takeMemoryName(Operation& operation, std::string_view name) {
    const bool copies = operation.kind == EventKind::Copy;
    operation.destination = kindNamed<MemoryKind>(memoryKindNames, between(name, copies ? "-> " : "(", ")"));
    if (!copies) return;
    operation.copyKind = kindNamed<CopyKind>(directions, between(name, " ", " ("));
    operation.source = kindNamed<MemoryKind>(memoryKindNames, between(name, "(", " ->"));
}

std::optional<std::int64_t> nanosecondsIn(std::string_view microseconds) {
    std::string_view rest = microseconds;
    const bool negative = takeSign(rest, '-');
    const std::string_view whole = takeDigits(rest);
    const std::string_view fraction = takeSign(rest, '.') ? takeDigits(rest) : "";
    std::int16_t exponent = 0;
    if (takeSign(rest, 'e') || takeSign(rest, 'E')) {
        takeSign(rest, '+');
        const auto [end, error] = std::from_chars(rest.begin(), rest.end(), exponent);
        if (error != std::errc() || exponent > 400) return std::nullopt;
        rest = {end, rest.end()};
    }
    if (whole.empty() || !rest.empty()) return std::nullopt;

    const auto digitAt = [&](std::ptrdiff_t place) {
        const std::ptrdiff_t inFraction = place - std::ssize(whole);
        if (place < 0 || inFraction >= std::ssize(fraction)) return 0;
        return (inFraction < 0 ? whole[place] : fraction[inFraction]) - '0';
    };
    constexpr std::int64_t most = INT64_MAX / 20 - 1;  // so that a start and a duration can be added
    const std::ptrdiff_t point = std::ssize(whole) + exponent + 3;
    std::int64_t ns = 0;
    for (std::ptrdiff_t place = 0; place < point; ++place) {
        if (ns > most) return std::nullopt;
        ns = ns * 10 + digitAt(place);
    }
    if (digitAt(point) >= 5) ++ns;
    return negative ? -ns : ns;
}

}  // namespace warpglass::formats::pytorch
