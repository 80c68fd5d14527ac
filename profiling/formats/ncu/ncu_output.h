#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "profiling/formats/common/imported.h"

// Nsight Compute's details and raw pages, as CSV or text, and its reports. They give the counters of launches that were
// replayed, and no events.

namespace warpglass::formats::ncu {

/// Whether the text, as stats_text::utf8Of() gives it, has a page that parseOutput() reads.
bool hasPage(std::string_view text);

/// Throws ReadCancelled, or a UserError that continues a sentence about the text.
Imported parseOutput(std::string_view text, const ReadProgress& progress = {});

/// Says what else of Nsight Compute's a text is, and what to do, continuing a sentence about it. Empty if it is not
/// its.
std::string describeOtherOutput(std::string_view text);

/// The report `replayed_launches`, with a row for each.
Table launchesTable(std::span<const CountedLaunch> launches);
void addLaunchRow(Table& table, const CountedLaunch& launch);

bool isReport(std::string_view head);

/// The format of .ncu-rep is closed, so the user's own ncu prints its raw page. Throws as parseOutput() does.
Imported readReport(const std::filesystem::path& path, const ReadProgress& progress);

}  // namespace warpglass::formats::ncu
