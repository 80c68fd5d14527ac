#pragma once

#include "app/worker/parent_channel.h"

namespace warpglass {

/// The worker's side of a ProfileRequest. It answers with a recording and the program's output, and obeys Stop.
void serveProfile(ParentChannel& parent, const ProfileRequest& request);

}  // namespace warpglass
