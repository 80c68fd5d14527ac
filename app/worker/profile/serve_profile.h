#pragma once

#include "app/protocol/parent_channel.h"

namespace warpglass::worker {

/// The worker's side of a ProfileRequest. It answers with a recording and the program's output, and obeys Stop and
/// SetPaused.
void serveProfile(protocol::ParentChannel& parent, const ProfileRequest& request);

}  // namespace warpglass::worker
