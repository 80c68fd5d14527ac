#include "profiling/inject/ranges.h"

#include <unistd.h>
#include <utility>

#include "profiling/trace/batch_builder.h"
#include "support/clock.h"

namespace warpglass::inject {

Ranges::Range Ranges::begin(Domain domain, std::string_view text, RangeStyle style, EventKind kind) {
    Range range{.name = (domain != nullptr ? *domain + ":" : "").append(text),
                .domainLength = static_cast<std::uint32_t>(domain != nullptr ? domain->size() : 0),
                .style = style,
                .thread = static_cast<std::uint32_t>(gettid()),
                .kind = kind};
    if (kind == EventKind::Range) capture_.rangeOpens(range.name, range.textLength());
    range.part = capture_.part();
    range.startNs = nowNs();
    return range;
}

void Ranges::finish(Range& range, std::int64_t endNs) {
    range.endNs = endNs;
    const bool isWhole = range.part != 0 && range.part == capture_.part();
    if (range.kind == EventKind::Range) capture_.rangeCloses(range.name, range.textLength());
    if (isWhole) ended_.push_back(std::move(range));
}

int Ranges::push(Domain domain, std::string_view text) {
    Range range = begin(domain, text, RangeStyle::PushPop);
    const std::lock_guard guard(lock_);
    std::vector<Range>& stack = stacks_[{range.thread, domain}];
    stack.push_back(std::move(range));
    return static_cast<int>(stack.size()) - 1;
}

int Ranges::pop(Domain domain) {
    const std::int64_t endNs = nowNs();
    const std::lock_guard guard(lock_);
    const auto found = stacks_.find({gettid(), domain});
    if (found == stacks_.end()) return -1;
    std::vector<Range>& stack = found->second;
    finish(stack.back(), endNs);
    stack.pop_back();
    const auto depth = static_cast<int>(stack.size());
    if (depth == 0) stacks_.erase(found);
    return depth;
}

std::uint64_t Ranges::start(Domain domain, std::string_view text) {
    Range range = begin(domain, text, RangeStyle::StartEnd);
    const std::lock_guard guard(lock_);
    started_.emplace(++lastId_, std::move(range));
    return lastId_;
}

void Ranges::end(std::uint64_t id) {
    const std::int64_t endNs = nowNs();
    const std::lock_guard guard(lock_);
    if (auto node = started_.extract(id)) finish(node.mapped(), endNs);
}

void Ranges::mark(Domain domain, std::string_view text) {
    Range instant = begin(domain, text, RangeStyle::PushPop, EventKind::Mark);
    const std::lock_guard guard(lock_);
    finish(instant, instant.startNs);
}

Ranges::Taken Ranges::take() {
    std::vector<Range> ended;
    std::vector<Range> open;
    {
        const std::lock_guard guard(lock_);
        ended.swap(ended_);
        for (const auto& [id, range] : started_) open.push_back(range);
        for (const auto& [place, stack] : stacks_) open.insert(open.end(), stack.begin(), stack.end());
    }
    const std::int64_t endNs = nowNs();
    std::erase_if(open, [part = capture_.part()](const Range& range) { return part == 0 || range.part != part; });
    for (Range& range : open) range.endNs = endNs;
    return {toBatch(ended), toBatch(open)};
}

Batch Ranges::toBatch(const std::vector<Range>& ranges) {
    BatchBuilder batch;
    const auto process = static_cast<std::uint32_t>(getpid());
    for (const Range& range : ranges) {
        batch.add({.kind = range.kind,
                   .name = batch.intern(range.name),
                   .style = range.style,
                   .domainLength = range.domainLength},
                  {.process = process, .thread = range.thread}, range.startNs, range.endNs);
    }
    return batch.take();
}

}  // namespace warpglass::inject
