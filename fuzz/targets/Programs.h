// What the targets that generate programs have in common.
#pragma once

#include "fuzz/guided/Settings.h"

namespace vksmith::targets {

/// Ends the process with a message if the flags or the device cannot be used.
int initialize(int argc, char **argv, guided::Tested tested);

} // namespace vksmith::targets
