#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

namespace warpglass::rules {

inline constexpr std::int64_t microsecond = 1000;
inline constexpr std::int64_t millisecond = 1000 * microsecond;

struct Span {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;

    std::int64_t lengthNs() const { return endNs - startNs; }
};

/// A merge sort that touches only where its halves overlap. Events arrive nearly in order, which makes it nearly
/// linear.
template <class Item, class Key>
void sortBy(std::span<Item> items, Key key) {
    if (std::ranges::is_sorted(items, {}, key)) return;
    if (items.size() <= 64) {
        std::ranges::sort(items, {}, key);
        return;
    }
    const std::span<Item> left = items.first(items.size() / 2);
    const std::span<Item> right = items.subspan(left.size());
    sortBy(left, key);
    sortBy(right, key);
    const auto from = std::ranges::upper_bound(left, key(right.front()), {}, key);
    const auto to = std::ranges::lower_bound(right, key(left.back()), {}, key);
    std::ranges::inplace_merge(std::to_address(from), right.data(), std::to_address(to), {}, key);
}

template <class Item>
void sortByStart(std::span<Item> spans) {
    sortBy(spans, [](const Span& span) { return span.startNs; });
}

/// Sums costs that come in order of time, and remembers the costliest stretch of them.
class CostTally {
public:
    void add(const Span& span, std::int64_t costNs) {
        if (costNs <= 0) return;
        if (totalNs_ == 0 || span.startNs - latest_.endNs > millisecond) latest_ = {span};
        latest_.endNs = std::max(latest_.endNs, span.endNs);
        latest_.costNs += costNs;
        if (latest_.costNs > costliest_.costNs) costliest_ = latest_;
        totalNs_ += costNs;
    }

    std::int64_t totalNs() const { return totalNs_; }
    Span costliest() const { return {costliest_.startNs, costliest_.endNs}; }

private:
    struct Stretch : Span {
        std::int64_t costNs = 0;
    };

    Stretch latest_;
    Stretch costliest_;
    std::int64_t totalNs_ = 0;
};

}  // namespace warpglass::rules
