#pragma once

namespace warpglass {

/// Answers requests on standard input with recordings on standard output, until the input ends.
void serve();

}  // namespace warpglass
