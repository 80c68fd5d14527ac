// One stream, which runs its work in order. The GPU has an engine for each direction of copy beside those that compute,
// and two of the three are always idle.

#include "gpu/experiments/overlap/round_trip.h"
#include "gpu/harness/pass_names.h"

namespace warpglass::overlap {
namespace {

class Serial final : public RoundTrip {
public:
    using RoundTrip::RoundTrip;

    std::vector<Phase> phases() override {
        const Part whole{0, size(), nullptr};
        return {{copyInPhase, [=, this] { copyIn(whole); }},
                {"kernel", [=, this] { compute(whole); }},
                {copyOutPhase, [=, this] { copyOut(whole); }}};
    }
};

}  // namespace

std::unique_ptr<Trial> makeSerial(const Input& input) {
    return std::make_unique<Serial>(input);
}

}  // namespace warpglass::overlap
