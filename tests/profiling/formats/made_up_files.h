#pragma once

#include <filesystem>
#include <string>

#include "profiling/formats/database.h"
#include "tests/app/programs.h"

// Other tools' files, small enough to work out by hand. Each holds the word "canary" where no event refers to it.

namespace warpglass::testing {

inline const std::filesystem::path fixtures = WARPGLASS_FIXTURES;

inline std::string madeUpPytorchTrace() {
    return readFile(fixtures / "made-up-pytorch.json");
}

/// `changes` is SQL.
inline std::filesystem::path madeUpExport(const TemporaryFolder& folder, const std::string& name = "run.sqlite",
                                          const std::string& changes = "") {
    std::filesystem::path path = folder.write(name, "");
    Database(path, Database::Use::Write).run(readFile(fixtures / "made-up-export.sql") + changes);
    return path;
}

}  // namespace warpglass::testing
