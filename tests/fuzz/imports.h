#pragma once

#include <fcntl.h>
#include <string>

#include "profiling/formats/imported.h"
#include "profiling/reports/activity_reports.h"
#include "profiling/reports/summaries.h"
#include "profiling/wire/activity_coding.h"
#include "support/files.h"
#include "tests/fuzz/fuzzing.h"

namespace warpglass::fuzzing {

/// Whatever is read can be saved, and reported on.
inline void useTrace(const Trace& trace) {
    for (const auto& batch : trace.batches)
        require(decodeBatch(encodeBatch(*batch)) == *batch, "an imported batch is saved unchanged");
    summarise(trace, summaries());
    for (const ReportName& report : furtherReports()) nsysReport(report.name, trace, {});
}

/// Gives the bytes to one of the readers of Format, as a file.
inline void importBytes(std::string_view bytes, const auto& read) {
    static const PrivateFolder folder("/dev/shm");
    const std::filesystem::path path = folder.path() / "input";
    FileHandle::open(path, O_WRONLY | O_CREAT | O_TRUNC).writeAll(bytes);
    Imported imported;
    if (accepted([&] { imported = read(path, ReadProgress()); })) useTrace(imported.trace);
}

}  // namespace warpglass::fuzzing
