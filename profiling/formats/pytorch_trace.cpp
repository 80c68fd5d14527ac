#include "profiling/formats/pytorch_trace.h"

#include <algorithm>
#include <charconv>

#include "profiling/formats/json_splitter.h"
#include "profiling/formats/pytorch_event.h"
#include "profiling/formats/trace_builder.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

using pytorch::ParsedEvent;

constexpr std::string_view eventsKey = R"("traceEvents")";
constexpr std::string_view devicesKey = R"("deviceProperties")";
constexpr std::string_view zeroKey = R"("baseTimeNanoseconds")";
constexpr std::string_view phaseKey = R"("ph")";

/// GPU work has this until the process that launched it is known.
constexpr std::uint32_t unknownProcess = UINT32_MAX;

std::string_view textOf(std::span<char> value) {
    return {value.data(), value.size()};
}

class TraceReader {
public:
    TraceReader(const std::filesystem::path& path, const ReadProgress& progress)
        : source_(path), json_(source_, progress) {}

    Imported read() {
        const bool whole = json_.take('[') ? readEvents() : json_.take('{') && readMembers();
        if (whole && !json_.atEnd()) damage_ = fmt::format("goes on after its end, at byte {}", json_.position());
        if (!source_.damage().empty()) damage_ = source_.damage();

        const auto inProcess = [process = launcher_.value_or(host_)](Lane& lane) {
            if (lane.process == unknownProcess) lane.process = process;
        };
        Imported imported = trace_.finish(zeroNs_, TraceBuilder::Origin::FirstEvent, inProcess);
        if (!trace_.hasCuda() && !damage_.empty()) throw UserError("{}, before any CUDA activity", damage_);
        if (imported.trace.batches.empty() && imported.skipped > 0) throw UserError("has no event that can be read");
        if (!trace_.hasCuda()) {
            throw UserError(
                "is a trace of the CPU alone. Record it again on a GPU, with ProfilerActivity.CUDA among the "
                "activities of torch.profiler.profile");
        }
        imported.gpus = std::move(gpus_);
        imported.damage = damage_;
        return imported;
    }

private:
    /// Always false, which stops the reading.
    bool stop(std::uint64_t position, bool cutOff) {
        damage_ = fmt::format("is {} at byte {}", cutOff ? "cut off" : "damaged", position);
        return false;
    }

    bool stop() {
        const bool cutOff = json_.atEnd();
        return stop(json_.position(), cutOff);
    }

    bool readMembers() {
        while (!json_.take('}')) {
            const std::optional<std::span<char>> quoted = json_.value();
            const std::string key(quoted ? textOf(*quoted) : "");
            if (!json_.take(':')) return stop();
            if (key == eventsKey && json_.take('[')) {
                if (!readEvents()) return false;
            } else if (key == devicesKey || key == zeroKey) {
                const std::optional<std::span<char>> value = json_.value();
                if (!value) return stop();
                if (key == devicesKey) gpus_ = parser_.gpus(*value);
                if (key == zeroKey) std::from_chars(value->data(), value->data() + value->size(), zeroNs_);
            } else if (!json_.skipValue()) {
                return stop();
            }
            json_.take(',');
        }
        return true;
    }

    bool readEvents() {
        while (!json_.take(']')) {
            if (json_.take(',')) continue;
            if (json_.atEnd()) return stop();
            const std::optional<std::span<char>> value = json_.value();
            const ParsedEvent event = value ? parser_.event(*value) : ParsedEvent{ParsedEvent::Is::Broken};
            if (event.is == ParsedEvent::Is::Work) add(event);
            if (event.is == ParsedEvent::Is::Broken && !recover(value)) return false;
        }
        return true;
    }

    /// A lost quote or bracket runs an event into those after it. They are found again by the key that begins them.
    bool recover(std::optional<std::span<char>> value) {
        constexpr std::uint64_t mostBytesReadTwice = 16 * mostValueBytes;
        const std::string_view text = value ? textOf(*value) : "";
        if (text.starts_with('{') && text.ends_with('}') && text.find(phaseKey) == text.rfind(phaseKey)) {
            trace_.skip();
            return true;
        }
        if (value) json_.putBack(*value);
        const std::uint64_t position = json_.position();
        bytesReadTwice_ += value ? value->size() : mostValueBytes;
        if (bytesReadTwice_ > mostBytesReadTwice) return stop(position, false);
        if (!json_.seekObjectWith(phaseKey)) return stop(position, !value);
        trace_.skip();
        return true;
    }

    void add(ParsedEvent event) {
        if (!event.knowsProcess) event.lane.process = unknownProcess;
        if (!event.lane.onGpu) host_ = event.lane.process;
        if (event.operation.kind == EventKind::ApiCall && !launcher_) launcher_ = event.lane.process;
        event.operation.name = trace_.intern(event.name);
        trace_.add(event.operation, event.lane, event.startNs, event.endNs, event.correlation);
    }

    ByteSource source_;
    JsonSplitter json_;
    pytorch::Parser parser_;
    TraceBuilder trace_;
    std::vector<ImportedGpu> gpus_;
    std::int64_t zeroNs_ = 0;
    std::optional<std::uint32_t> launcher_;  ///< the process of the first CUDA call
    std::uint32_t host_ = 0;                 ///< that of the latest event on the host
    std::uint64_t bytesReadTwice_ = 0;
    std::string damage_;
};

}  // namespace

bool isPytorchTrace(std::string_view head) {
    const auto takeSign = [&] {
        head.remove_prefix(std::min(head.find_first_not_of(" \n\r\t\xEF\xBB\xBF"), head.size()));
        return head.empty() ? '\0' : std::exchange(head, head.substr(1)).front();
    };
    const auto holds = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
    const char opening = takeSign();
    if (opening == '[') return takeSign() == '{' && holds(phaseKey);
    return opening == '{' && (holds(eventsKey) || holds(devicesKey) || holds(R"("distributedInfo")"));
}

Imported readPytorchTrace(const std::filesystem::path& path, const ReadProgress& progress) {
    return TraceReader(path, progress).read();
}

}  // namespace warpglass
