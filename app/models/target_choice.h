#pragma once

#include "app/models/session.h"

// The saved target that the window last used. Only the user's own click may join a queue.

namespace warpglass {

/// Connects, and remembers the choice.
void useTarget(Session& session, const Target& target);

/// Remembers the choice, and connects unless that may join a queue.
void takeUpTarget(Session& session, const Target& target);

/// Takes up the remembered target, or else this machine.
void resumeTarget(Session& session);

/// What an earlier release remembered as its one launcher.
std::string earlierLauncher();

}  // namespace warpglass
