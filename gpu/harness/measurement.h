#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What measuring a point gives. The names of these members are part of the recording's format.

namespace warpglass {

/// A picture of what a point computed, such as a fitted line over its data.
struct Figure {
    struct Series {
        std::string name;
        bool isLine = false;
        std::vector<double> x;
        std::vector<double> y;
    };

    std::string name;  ///< one word, for its tab
    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::vector<Series> series;
};

/// A few rows of what a point computed.
struct Listing {
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<double>> rows;
};

/// A result, held against an independent reference.
struct Verdict {
    double error = 0;
    double tolerance = 0;
    std::string reason;  ///< why it fails, where the experiment can say more than the two numbers do
    std::map<std::string, double> outputs;
    std::optional<Figure> figure;
    std::optional<Listing> listing;

    /// Written so that NaN fails.
    bool passes() const { return error <= tolerance; }
};

struct PhaseTime {
    std::string name;
    double ns = 0;
};

struct Measurement {
    Verdict verdict;
    bool onGpu = false;
    std::vector<double> samplesNs;  ///< the timed region
    std::vector<PhaseTime> phases;  ///< the parts of the timed region's median
    double uploadNs = 0;
    double downloadNs = 0;
    double endToEndNs = 0;
    std::optional<double> coldNs;
};

}  // namespace warpglass
