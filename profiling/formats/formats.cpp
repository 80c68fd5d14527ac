#include "profiling/formats/formats.h"

#include <algorithm>
#include <array>

#include "profiling/formats/chrome/pytorch_trace.h"
#include "profiling/formats/common/byte_source.h"
#include "profiling/formats/ncu/ncu_output.h"
#include "profiling/formats/nsys/sqlite_reader.h"
#include "profiling/formats/nsys_stats/lines.h"
#include "profiling/formats/nsys_stats/stats_text.h"
#include "support/user_error.h"

namespace warpglass::formats {
namespace {

bool isArchive(std::string_view head) {
    // zip, xz and Zstandard
    return head.starts_with("PK\3\4") || head.starts_with("\xFD\x37zXZ") || head.starts_with("\x28\xB5\x2F\xFD");
}

/// Only its name tells a packed report of Nsight Compute from any other file of Zstandard's.
Imported readArchive(const std::filesystem::path& path, const ReadProgress& progress) {
    if (path.extension() == ".ncu-repz") return ncu::readReport(path, progress);
    throw UserError("is packed with zip, xz or zstd. Unpack it first, or if it is a spreadsheet, save it as CSV");
}

// They are tried in this order. Text has no signature, and a program's own output may come first, so it goes last.
constexpr std::array allFormats{
    Format{"Nsight Systems export", isSqlite, readNsysExport},
    Format{"Nsight Systems report", isNsysReport, readNsysReport},
    Format{"PyTorch trace", isPytorchTrace, readPytorchTrace},
    Format{"Nsight Compute report", ncu::isReport, ncu::readReport},
    Format{"Archive", isArchive, readArchive},
    Format{statsTextFormat, stats_text::isText, readStatsText},
};

std::string headOf(ByteSource& source) {
    std::string head(headBytes, '\0');
    head.resize(source.read(head));
    return head;
}

}  // namespace

bool isPytorchFile(const std::filesystem::path& path) {
    try {
        ByteSource source(path);
        return isPytorchTrace(headOf(source));
    } catch (const UserError&) {
        return true;
    }
}

Imported importFile(const std::filesystem::path& path, const ReadProgress& progress) {
    ByteSource source(path);
    try {
        const std::string head = headOf(source);
        if (head.empty()) throw UserError("{}", source.damage().empty() ? "is empty" : source.damage());
        const auto* const format =
            std::ranges::find_if(allFormats, [&](const Format& f) { return f.recognises(head); });
        if (format == allFormats.end()) {
            throw UserError(
                "is not a Warpglass recording, an nsys report or export, or a PyTorch trace, and is not text either: "
                "it has a NUL byte");
        }
        Imported imported = format->read(path, progress);
        if (imported.format.empty()) imported.format = format->name;
        return imported;
    } catch (const UserError& error) {
        throw UserError("{} {}", path.string(), error.what());
    }
}

}  // namespace warpglass::formats
