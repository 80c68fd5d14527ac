#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "gpu/harness/descriptor.h"

namespace warpglass::grading {

inline constexpr std::size_t maxSubmissions = 5000;

/// What one student handed in.
struct Submission {
    std::string name;     ///< of the file, or of the student's folder
    std::string file;     ///< the one that defines run
    Sources sources;      ///< that file and its headers
    std::string problem;  ///< why it cannot be compiled at all
};

/// Each file or folder is one submission, but a single folder is taken as the whole class's. `handedOut` are the
/// texts of files that students were given, which a student's folder may still hold. Throws UserError for a path that
/// does not exist.
std::vector<Submission> findSubmissions(const std::vector<std::filesystem::path>& paths,
                                        const std::set<std::string>& handedOut);

/// Gives a submission's files names that begin with `prefix`, so that many can be compiled in one run.
Sources withPrefix(const Submission& submission, const std::string& prefix);

}  // namespace warpglass::grading
