// What the two targets that generate programs have in common.
#pragma once

namespace vksmith::targets {

/// Ends the process with a message if the flags or the device cannot be used.
int initialize(int argc, char **argv, bool usesDevice);

} // namespace vksmith::targets
