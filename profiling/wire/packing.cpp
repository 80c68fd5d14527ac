#include "profiling/wire/packing.h"

#include <utility>

#include "profiling/wire/activity_coding.h"
#include "profiling/wire/frame.h"

namespace warpglass::wire {
namespace {

StoredBatch withFrame(std::shared_ptr<const Batch> batch, std::string_view bytes) {
    const auto frame = std::make_shared<const std::string>(bytes);
    return {std::move(batch), [frame] { return decodeBatch(payloadOfFrame(*frame)); }, frame};
}

StoredBatch packedForm(const StoredBatch& batch) {
    if (std::optional<StoredBatch> packed = batch.packed()) return *packed;
    // A rank's clock may have been shifted to before 0, which a frame cannot hold.
    if (batch.summary().startNs < 0 || batch.summary().originNs < 0) return batch;
    return withFrame(batch.load(), frameOf(batch)).packed().value_or(batch);
}

}  // namespace

StoredBatch stored(Batch batch, std::size_t earlierEvents, std::string_view frame) {
    const auto shared = std::make_shared<const Batch>(std::move(batch));
    const StoredBatch resident = frame.empty() ? StoredBatch(shared) : withFrame(shared, frame);
    const bool packs = earlierEvents + shared->events.size() > maxResidentEvents || !shared->readings.samples.empty();
    return packs ? packedForm(resident) : resident;
}

void packBeyond(Trace& trace, std::size_t residentEvents) {
    std::size_t events = 0;
    for (StoredBatch& batch : trace.batches) {
        events += batch.summary().eventCount;
        if (events > residentEvents && !batch.isPacked()) batch = packedForm(batch);
    }
}

std::string frameOf(const StoredBatch& batch) {
    return batch.frame() != nullptr ? *batch.frame() : encodeFrame(batchFrameType, encodeBatch(*batch.load()));
}

}  // namespace warpglass::wire
