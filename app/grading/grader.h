#pragma once

#include <functional>
#include <map>
#include <span>

#include "app/client/worker_client.h"
#include "app/grading/grades.h"
#include "app/grading/submissions.h"
#include "gpu/harness/catalogue.h"

namespace warpglass::grading {

struct GradingOptions {
    /// By parameter. By default the size is the largest usual one, and any other parameter has its first value.
    std::map<std::string, std::string> values;
    double timeoutSeconds = 20;
    std::optional<int> seed;  ///< fresh by default
    int device = 0;
    bool sanitize = false;
};

/// Runs a class's submissions on a worker, and then the experiment's own variants to compare them with.
class Grader {
public:
    using GradeTaker = std::function<void(const Grade&)>;

    /// `builtIn` must outlive it. Throws UserError.
    Grader(const Catalogue& builtIn, Experiment experiment, const GradingOptions& options);

    /// Takes the paths as findSubmissions() does, and calls `onGrade` after each grade has joined grading(). It returns
    /// early if `watch` says so. Throws UserError if the machine or the problem is at fault. Call it once.
    void grade(const std::vector<std::filesystem::path>& paths, client::WorkerClient& client,
               const client::WorkerClient::Watcher& watch, const GradeTaker& onGrade);

    /// The grades so far, which outlast a stop or an error.
    const Grading& grading() const { return grading_; }

private:
    /// Performs a request, and shows its recording to the callback as it grows. Returns none if it was stopped.
    using Perform =
        std::function<std::optional<Recording>(const Request&, const std::function<void(const Recording&)>&)>;

    /// Returns false if it was stopped.
    bool gradeInOneRun(std::span<const Submission> submissions, const Perform& perform, const GradeTaker& onGrade);
    void noteMachine(const Machine& machine);

    const Catalogue& builtIn_;
    Experiment experiment_;
    Request request_;
    bool sanitizes_;
    std::string needsGpu_;  ///< the first submission that does
    Grading grading_;
};

}  // namespace warpglass::grading
