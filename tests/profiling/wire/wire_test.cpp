#include <gmock/gmock.h>

#include "profiling/trace/batch_builder.h"
#include "profiling/wire/activity_coding.h"
#include "profiling/wire/frame.h"
#include "tests/property.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace wire;
using namespace ::testing;
using Frames = std::vector<std::pair<std::uint16_t, std::string>>;

Frames readFrames(std::string_view stream, std::size_t pieceBytes = 4096) {
    Frames frames;
    FrameReader reader;
    for (std::size_t at = 0; at < stream.size(); at += pieceBytes) {
        reader.feed(stream.substr(at, pieceBytes));
        while (const std::optional<Frame> frame = reader.next()) frames.emplace_back(frame->type, frame->payload());
    }
    return frames;
}

TEST(Framing, FramesComeBackInWhateverPiecesTheyArrive) {
    expectProperty([](const Frames& frames) {
        std::string stream = preamble();
        for (const auto& [type, payload] : frames) stream += encodeFrame(type, payload);
        RC_ASSERT(readFrames(stream, *between(1, 100)) == frames);
    });
}

TEST(Framing, EveryChangeOfOneByteIsNoticed) {
    const std::string stream = preamble() + encodeFrame(1, "payload");
    for (std::size_t at = 0; at < stream.size(); ++at) {
        for (int bits = 1; bits < 256; ++bits) {
            std::string changed = stream;
            changed[at] = static_cast<char>(changed[at] ^ bits);
            ASSERT_NE(refusal([&] { readFrames(changed); }), "accepted") << "byte " << at << ", bits " << bits;
        }
    }
}

TEST(Framing, APayloadHasALimit) {
    std::string payload(maxPayloadBytes, 'x');
    EXPECT_EQ(readFrames(preamble() + encodeFrame(1, payload)).at(0).second.size(), maxPayloadBytes);
    EXPECT_EQ(refusal([&] { encodeFrame(1, payload + "x"); }), "A frame cannot hold more than 64 MiB");
}

TEST(Batches, StoreWhatRepeatsOnceAndCountWhatHasNoTimes) {
    BatchBuilder builder;
    for (const auto& [startNs, endNs] : {std::pair{10, 20}, {30, 30}, {0, 5}, {9, 8}})
        builder.add({.name = builder.intern("call")}, {}, startNs, endNs);
    EXPECT_THAT(builder.take(), FieldsAre(ElementsAre("call"), SizeIs(1), SizeIs(1), SizeIs(2), Losses{.unfinished = 2},
                                          0, IsEmpty(), Readings()));
    EXPECT_EQ(builder.take(), Batch());
}

/// For use inside a property.
Batch anyBatch() {
    const auto any = [] { return *rc::gen::arbitrary<std::uint32_t>(); };
    const auto timeNs = [] { return *between(std::int64_t{1}, std::int64_t{1} << 61); };
    BatchBuilder builder;
    for (int left = *between(0, 12); left > 0; --left) {
        const Operation operation{.kind = static_cast<EventKind>(any() % 5),
                                  .name = builder.intern(*rc::gen::arbitrary<std::string>()),
                                  .inGraph = any() % 2 == 1,
                                  .grid = {any(), any(), any()},
                                  .block = {any(), any(), any()},
                                  .registersPerThread = any(),
                                  .sharedBytes = any(),
                                  .localBytesPerThread = any(),
                                  .bytes = *rc::gen::arbitrary<std::uint64_t>(),
                                  .copyKind = static_cast<CopyKind>(any() % 14),
                                  .source = static_cast<MemoryKind>(any() % 8),
                                  .destination = static_cast<MemoryKind>(any() % 8)};
        const Lane lane = any() % 2 == 0 ? Lane() : Lane{any(), true, any(), any(), any()};
        const std::int64_t startNs = timeNs();
        builder.add(operation, lane, startNs, startNs + timeNs(), any());
    }
    builder.losses() = {any(), any(), any() % 2 == 1};
    Batch batch = builder.take();
    const auto maybe = [&] { return any() % 2 == 0 ? std::optional(any()) : std::nullopt; };
    for (int left = *between(0, 3); left > 0; --left) {
        ProcessFacts& facts = batch.processes.emplace_back(ProcessFacts{any(), maybe(), maybe(), any()});
        for (int gpus = *between(0, 3); gpus > 0; --gpus)
            facts.gpus.push_back({any(), *rc::gen::arbitrary<std::string>(), any()});
    }
    return batch;
}

TEST(ActivityCoding, EveryFieldComesBack) {
    expectProperty([] {
        const Batch batch = anyBatch();
        RC_ASSERT(decodeBatch(encodeBatch(batch)) == batch);
    });
}

/// One name, one operation, one lane and one event, written by hand. A list is its length, its number of columns,
/// and each column behind its size.
struct HandWritten {
    std::string bytes() const { return names + operations + lanes + events + losses; }

    std::string names{1, 1, 'k'};
    std::string operations{1, 1, 1, 1};                            // a kernel, from a writer that knew only that column
    std::string lanes{1, 6, 1, 7, 1, 1, 1, 0, 1, 2, 1, 3, 1, 99};  // from one that knows a sixth column
    std::string events{1, 4, 1, 0, 1, 0, 1, 20, 1, 5};             // the gap is zigzag-coded
    std::string losses{0, 0};
};

TEST(ActivityCoding, SkipsWhatItDoesNotKnowAndReadsWhatIsMissingAsZero) {
    const Batch expected{{"k"}, {{.kind = EventKind::Kernel}}, {{7, true, 0, 2, 3}}, {{.startNs = 10, .endNs = 15}}};
    EXPECT_EQ(decodeBatch(HandWritten().bytes()), expected);
    EXPECT_EQ(decodeBatch(HandWritten().bytes() + std::string(10, 0) + "a later list"), expected);
    EXPECT_THAT(decodeBatch(HandWritten{.operations = {1, 1, 1, 77}}.bytes()).events, IsEmpty());
}

TEST(ActivityCoding, RefusesWhatMakesNoSense) {
    const std::string whole = HandWritten().bytes();
    std::vector<std::string> bad{HandWritten{.names = std::string(1, 0)}.bytes(),
                                 HandWritten{.operations = {0, 0}}.bytes(),
                                 HandWritten{.lanes = {0, 0}}.bytes(),
                                 HandWritten{.events = {1, 3, 1, 0, 1, 0, 1, 1}}.bytes(),  // starts at -1
                                 HandWritten{.names = "\xFF\xFF\xFF\xFF\x7F"}.bytes(),
                                 whole + std::string{0, 0, 1, 0, 0},  // a GPU of no process
                                 std::string(20, '\x80')};
    for (std::size_t size = 0; size < whole.size(); ++size) bad.push_back(whole.substr(0, size));
    for (const std::string& bytes : bad)
        EXPECT_EQ(refusal([&] { decodeBatch(bytes); }), "has activity that makes no sense") << PrintToString(bytes);
}

}  // namespace
}  // namespace warpglass::testing
