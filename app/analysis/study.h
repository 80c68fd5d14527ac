#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "app/recording/recording.h"

namespace warpglass {

struct Run {
    std::shared_ptr<const Recording> recording;  ///< has started
    std::string label;                           ///< tells it from another run on the same hardware
};

/// Stays valid while its recording grows.
struct PointId {
    std::size_t run = 0;
    std::size_t index = 0;

    auto operator<=>(const PointId&) const = default;
};

/// Narrows a study down. What it does not name is kept.
struct Filter {
    std::vector<std::string> variants;
    std::map<std::string, std::vector<Value>, std::less<>> values;

    bool keeps(const std::string& parameter, const Value& value) const;
    bool keeps(const Point& point) const;
};

/// The number of a variant's colour and marker. Those of the default preset come first, since the first are the
/// easiest to tell apart.
int variantInk(const Descriptor& descriptor, const std::string& variant);

/// One run, or several of one experiment drawn over each other. It never changes, so any thread may read it.
class Study {
public:
    /// An empty baseline takes the experiment's. Throws UserError if the runs are of different experiments.
    explicit Study(std::vector<Run> runs, const Filter& filter = {}, const std::string& baseline = {});

    /// The one with the most variants, where the runs come from different releases.
    const Descriptor& descriptor() const { return *descriptor_; }
    const std::vector<Run>& runs() const { return runs_; }

    /// Of the first run, which is the only one that may be live.
    bool ended() const { return runs_.front().recording->ending().has_value(); }

    /// Those that the filter keeps, in the order of measuring.
    const std::vector<PointId>& points() const { return points_; }
    const RecordedPoint& operator[](PointId id) const { return *runs_[id.run].recording->points()[id.index]; }

    /// In order of appearance, with those still to come in a run that has not ended.
    const std::vector<Value>& valuesOf(const std::string& parameter) const { return values_.at(parameter); }

    /// The parameters that have several values.
    std::vector<const Parameter*> swept() const;

    /// The variant asked for if it was timed, and otherwise the first that was.
    const Variant& baseline() const { return *baseline_; }

    /// The baseline variant at the same parameters, from the point's own run if that has it. The filter hides none.
    const RecordedPoint* baselineFor(PointId id) const;

    bool isYardstick(const std::string& variant) const;
    int inkOf(const std::string& variant) const { return variantInk(*descriptor_, variant); }

    /// The variant's place in the descriptor, which is its place in every chart and list.
    std::ptrdiff_t placeOf(const std::string& variant) const {
        return &descriptor_->variant(variant) - descriptor_->variants.data();
    }

    /// "Shared memory", with its hardware or its run where runs are drawn over each other.
    std::string seriesLabel(PointId id) const;

    /// "points = 1M, block = 256": the swept ones among these settings.
    std::string sweptLabel(const Settings& settings) const;

    /// The same after "at ", or nothing.
    std::string atLabel(const Settings& settings) const;

    /// "Shared memory, points = 1M"
    std::string pointLabel(PointId id) const;

    /// "NVIDIA H100 80GB HBM3 and AMD EPYC": all that the points ran on.
    std::string hardware() const;

private:
    void gatherValues(const Filter& filter);
    void chooseBaseline(const std::string& wanted);

    std::vector<Run> runs_;
    const Descriptor* descriptor_;
    std::vector<PointId> points_;
    std::map<std::string, std::vector<Value>> values_;
    const Variant* baseline_ = nullptr;
    std::vector<PointId> baselinePoints_;
    bool runsShareHardware_ = false;
};

/// "H100" for "NVIDIA H100 80GB HBM3", and "Xeon Platinum 8468" for Intel's longer name.
std::string shortDeviceName(const std::string& name);

}  // namespace warpglass
