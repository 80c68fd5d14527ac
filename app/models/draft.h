#pragma once

#include <map>
#include <string>
#include <vector>

#include <QObject>

#include "app/analysis/study.h"

namespace warpglass {

/// Whether any of the request's variants uses the parameter.
bool usesParameter(const Descriptor& descriptor, const Request& request, const std::string& parameter);

/// The request that the form is filling in, checked after every change.
class Draft final : public QObject {
    Q_OBJECT

public:
    explicit Draft(const Experiment& experiment);

    const Experiment& experiment() const { return *experiment_; }
    const Request& request() const { return request_; }

    /// Takes what the experiment knows of the request, which may come from another release.
    void replace(const Experiment& experiment, const Request& request);

    void setValues(const std::string& parameter, const std::string& text);
    void setVariant(const std::string& variant, bool on);
    void setOptions(const Options& options);

    /// The GPU belongs to the choice of machine, so replace() leaves it as it is.
    void setDevice(int device);

    /// Empty while there is a problem.
    const std::vector<Point>& points() const { return points_; }

    /// The first thing that stops it from running, or nothing.
    const std::string& problem() const { return problem_; }
    std::string problemWith(const std::string& parameter) const;

    /// The most that any one point needs, on the GPU and on the host.
    Work peakMemory() const;

    /// Keeps the ticked variants, and the typed values too if asked. A value with a problem filters nothing.
    Filter filter(bool byValues) const;

signals:
    /// The form must show all of the request anew. changed() follows.
    void replaced();
    void changed();

private:
    void check();

    const Experiment* experiment_;
    Request request_;
    std::map<std::string, std::vector<Value>, std::less<>> values_;
    std::map<std::string, std::string> valueProblems_;
    std::vector<Point> points_;
    std::string problem_;
};

}  // namespace warpglass
