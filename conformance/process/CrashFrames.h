// Leaves the top of the stack for the supervisor when a pass crashes.
#pragma once

#include "conformance/verdict/Progress.h"

namespace vksmith::process {

/// For the child, once. The signal then goes on to whichever handler it had.
void recordFramesOnCrash(Progress &progress);

} // namespace vksmith::process
