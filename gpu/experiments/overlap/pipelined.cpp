// Cut the array into parts, and give each a stream. Order holds only within a stream, so the third part is copied in
// while the second is computed and the first is copied out.

#include "gpu/experiments/overlap/round_trip.h"

namespace warpglass::overlap {
namespace {

class Pipelined final : public RoundTrip {
public:
    /// No part may be empty, since a kernel needs at least one block.
    Pipelined(const Input& input, int streams) : RoundTrip(input), streams_(std::min<std::size_t>(streams, size())) {}

    void allocate() override {
        RoundTrip::allocate();
        std::ranges::generate(streams_, cuda::makeStream);
    }

    void release() override {
        for (cuda::Stream& stream : streams_) stream.reset();
        RoundTrip::release();
    }

    std::vector<Phase> phases() override {
        return {{"pipeline", [this] {
                     for (std::size_t i = 0; i < streams_.size(); ++i) {
                         const Part part{boundary(i), boundary(i + 1) - boundary(i), streams_[i].get()};
                         copyIn(part);
                         compute(part);
                         copyOut(part);
                     }
                 }}};
    }

private:
    std::size_t boundary(std::size_t part) const { return size() * part / streams_.size(); }

    std::vector<cuda::Stream> streams_;
};

}  // namespace

std::unique_ptr<Trial> makePipelined(const Input& input, int streams) {
    return std::make_unique<Pipelined>(input, streams);
}

}  // namespace warpglass::overlap
