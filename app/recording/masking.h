#pragma once

#include <vector>

#include "app/recording/messages.h"
#include "profiling/table/table.h"

// Credentials are masked as text enters a Recording, so nothing that is saved, shown or exported from one has them.

namespace warpglass {

/// Masks credentials in a program's command, range names, notices, failure reasons and a variant's output. Returns
/// whether it found any.
bool maskSecrets(Message& message);

/// Masks credentials in the contents of an imported file.
void maskSecrets(ProgramHeader& header, Trace& trace, std::vector<Table>& tables);

}  // namespace warpglass
