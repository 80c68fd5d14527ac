#include "profiling/inject/capture.h"

#include <cmath>
#include <unistd.h>
#include <utility>

namespace warpglass::inject {

Capture::Capture(CaptureOptions options, Clock clock)
    : options_(std::move(options)),
      clock_(clock),
      paused_(options_.paused),
      fromNs_(options_.delaySeconds > 0 ? never : 0) {
    update();
}

void Capture::cudaStarts() {
    const std::lock_guard guard(lock_);
    cudaStarted_ = true;
    fromNs_ = clock_() + std::llround(options_.delaySeconds * 1e9);
    if (options_.durationSeconds > 0) untilNs_ = fromNs_ + std::llround(options_.durationSeconds * 1e9);
    update();
}

void Capture::follow(std::function<void(bool)> apply) {
    const std::lock_guard guard(lock_);
    apply_ = std::move(apply);
    apply_(part_ != 0);
}

void Capture::setPaused(bool paused) {
    const std::lock_guard guard(lock_);
    paused_ = paused;
    update();
}

void Capture::rangeOpens(std::string_view name, std::size_t textLength) {
    countRange(name, textLength, 1);
}

void Capture::rangeCloses(std::string_view name, std::size_t textLength) {
    countRange(name, textLength, -1);
}

void Capture::countRange(std::string_view name, std::size_t textLength, int change) {
    if (options_.range.empty() || (name != options_.range && name.substr(name.size() - textLength) != options_.range))
        return;
    const std::lock_guard guard(lock_);
    openRanges_ += change;
    sawRange_ = true;
    update();
}

std::int64_t Capture::advance() {
    const std::lock_guard guard(lock_);
    const std::int64_t atNs = clock_();
    update();
    return atNs < fromNs_ ? fromNs_ : atNs < untilNs_ ? untilNs_ : never;
}

/// A pause includes the time that switching takes, which is not the program's own.
void Capture::update() {
    const std::int64_t atNs = clock_();
    const bool recording =
        !paused_ && atNs >= fromNs_ && atNs < untilNs_ && (options_.range.empty() || openRanges_ > 0);
    if (recording != (part_ != 0)) {
        if (!recording) part_ = 0;
        if (apply_) apply_(recording);
        if (!recording) pausedAtNs_ = atNs;
        if (recording && recordedCuda_)
            pauses_.push_back({pausedAtNs_, clock_(), static_cast<std::uint32_t>(getpid())});
        if (recording) part_ = ++parts_;
    }
    recordedCuda_ |= recording && cudaStarted_;
}

std::vector<Pause> Capture::takePauses() {
    const std::lock_guard guard(lock_);
    return std::exchange(pauses_, {});
}

std::string Capture::whyNothing() {
    const std::lock_guard guard(lock_);
    if (recordedCuda_ || !cudaStarted_) return "";
    const std::string start = "A process that used CUDA was never recorded: ";
    if (clock_() < fromNs_) return start + "it ended before the delay did";
    if (!options_.range.empty() && !sawRange_) return start + "it opened no NVTX range called '" + options_.range + "'";
    return start + (paused_ ? "it began paused, and did not call cudaProfilerStart"
                            : "its range was not open, or the recording was paused, during the chosen time");
}

}  // namespace warpglass::inject
