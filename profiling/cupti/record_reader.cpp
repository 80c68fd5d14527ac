#include "profiling/cupti/record_reader.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "profiling/cupti/activity.h"
#include "profiling/cupti/library.h"
#include "support/find_by_name.h"

namespace warpglass::cupti {
namespace {

constexpr std::uint32_t incompleteBit = 0x8000'0000;

/// Room for any record, as words.
struct alignas(8) Scratch : std::array<std::uint32_t, 256> {
    std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(data()); }
};

/// Other threads write to the buffer meanwhile.
std::uint32_t kindAt(std::span<std::uint8_t> bytes, std::size_t offset) {
    return std::atomic_ref(*reinterpret_cast<std::uint32_t*>(&bytes[offset])).load(std::memory_order_acquire);
}

}  // namespace

/// Records grow from release to release, so CUPTI is shown one, and asked where the next begins. 0 if it does not say.
std::size_t RecordReader::recordBytes(std::uint32_t kind) {
    if (!contains(gpuActivities, kind) && kind != CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER &&
        kind != CUPTI_ACTIVITY_KIND_MEMORY2)
        return 0;
    const auto [known, isNew] = recordBytes_.try_emplace(kind);
    if (!isNew) return known->second;
    Scratch scratch;
    scratch.fill(kind);
    auto* record = reinterpret_cast<CUpti_Activity*>(scratch.bytes());
    if (Library::get().cuptiActivityGetNextRecord(scratch.bytes(), sizeof scratch, &record) == CUPTI_SUCCESS)
        known->second = reinterpret_cast<std::uint8_t*>(record) - scratch.bytes();
    return known->second;
}

void RecordReader::readReturned(const Buffer& buffer, const Visit& visit) {
    const auto entry = progress_.extract(buffer.bytes.get());
    forEachRecord(buffer, [&](const CUpti_Activity& record) {
        const std::size_t offset = reinterpret_cast<const std::uint8_t*>(&record) - buffer.bytes.get();
        if (!entry || offset >= entry.mapped().seenBytes || std::ranges::binary_search(entry.mapped().waiting, offset))
            visit(record);
    });
}

void RecordReader::readLent(std::span<std::uint8_t> bytes, const Visit& complete, const Visit& incomplete) {
    Progress& progress = progress_[bytes.data()];
    // A record that is new may still be being written, so it is given no sooner than the next call.
    const std::size_t settledBytes = progress.seenBytes;
    while (progress.seenBytes + sizeof(std::uint32_t) <= bytes.size()) {
        const std::size_t size = recordBytes(kindAt(bytes, progress.seenBytes) & ~incompleteBit);
        if (size == 0 || progress.seenBytes + size > bytes.size()) break;
        progress.waiting.push_back(progress.seenBytes);
        progress.seenBytes += size;
    }

    std::erase_if(progress.waiting, [&](std::size_t offset) {
        const std::uint32_t kind = kindAt(bytes, offset);
        const bool isComplete = (kind & incompleteBit) == 0;
        if (isComplete && offset >= settledBytes) return false;
        Scratch copy;
        std::memcpy(copy.data(), &bytes[offset], recordBytes(kind & ~incompleteBit));
        copy[0] = kind & ~incompleteBit;
        (isComplete ? complete : incomplete)(*reinterpret_cast<const CUpti_Activity*>(copy.bytes()));
        return isComplete;
    });
}

}  // namespace warpglass::cupti
