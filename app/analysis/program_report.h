#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/analysis/answer.h"
#include "app/analysis/export_plan.h"
#include "app/analysis/trace_source.h"
#include "app/analysis/trust.h"
#include "profiling/reports/findings.h"

// What is said about the recording of a program.

namespace warpglass {

/// "python train.py" for "/usr/bin/python train.py"
std::string shortCommand(const std::string& command);

std::string programQuestion(const TraceSource& source);

/// How much of the time the GPU worked, and at what. `activity` is the source's activityChart().
std::vector<Phrase> programAnswer(const TraceSource& source, const Chart& activity);

/// A sentence to follow the answer, on the finding with most at stake. Nothing if there is none.
std::vector<Phrase> firstFindingPhrases(std::span<const Finding> found);

/// How it ended, and whether its trace is whole.
std::vector<TrustItem> programTrust(const Recording& recording, bool live);

/// Every table and chart.
std::vector<ExportItem> programExportPlan(const std::shared_ptr<const Recording>& recording);

}  // namespace warpglass
