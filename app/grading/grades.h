#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/recording/recording.h"
#include "profiling/table/table.h"

namespace warpglass::grading {

struct Grade {
    std::string submission;
    Status status = Status::Failed;  ///< never Skipped
    std::string reason;
    std::optional<double> medianNs;     ///< only if it is ok
    std::optional<double> noise;        ///< half of the median's 95% confidence interval, as a share of it
    std::string method;                 ///< the file's opening comment, if it has one
    std::vector<std::string> feedback;  ///< the compiler's messages, the kernels' resources, and what it printed
};

/// A variant and its time.
struct BestVariant {
    std::string name;
    double medianNs = 0;
};

struct Grading {
    std::string experiment;
    std::string where;  ///< the parameters that the times are of, and the device
    int seed = 0;
    std::optional<BestVariant> best;
    std::vector<Grade> grades;
    std::size_t ungraded = 0;  ///< submissions that have no grade yet
    bool finished = false;     ///< whether the experiment's own variants have been timed too
};

/// Judges the points of one variant of a finished run. All must be right, and the time is the least at the largest
/// size. `prefix` is removed from the names of its files.
Grade gradeOf(const Recording& run, const std::string& variant, const std::string& prefix);

/// Returns the fastest of the variants that are right, or none.
std::optional<BestVariant> bestOf(const Recording& run);

/// A row for each submission, in the order in which they were named.
Table gradesTable(const Grading& grading);

/// A web page that ranks the submissions, with each one's feedback.
std::string gradesPage(const Grading& grading);

/// Returns the table, the page or Gradescope's results, by the file's extension. Throws UserError for any other.
std::string gradesFile(const Grading& grading, const std::string& extension);

}  // namespace warpglass::grading
