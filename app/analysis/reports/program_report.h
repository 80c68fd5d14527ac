#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/analysis/charts/trace_source.h"
#include "app/analysis/explain/answer.h"
#include "app/analysis/explain/quality_checks.h"
#include "app/analysis/reports/export_plan.h"

// The headline, the quality checks and the exports of a program's recording.

namespace warpglass::analysis {

/// "python train.py" for "/usr/bin/python train.py"
std::string shortCommand(const std::string& command);

std::string programQuestion(const TraceSource& source);

/// Returns a sentence on how busy the GPU was, and with what. `activity` is the source's activityChart().
std::vector<TextSpan> programAnswer(const TraceSource& source, const Chart& activity);

/// Returns the answer of a whole trace: its typical step or else programAnswer(), any straggler, and the first finding.
std::vector<TextSpan> programAnswer(const TraceSource& source, const Chart& activity, const FindingsReport& report);

/// Returns checks on how the program ended, and on whether its trace is complete.
std::vector<QualityCheck> programQualityChecks(const Recording& recording, bool live);

/// Returns an export item for every table and chart of a program's recording.
std::vector<ExportItem> programExportPlan(const std::shared_ptr<const Recording>& recording);

}  // namespace warpglass::analysis
