// The two parts of the table behind findFunction.
#pragma once

#include "conformance/reference/floats/Floats.h"

namespace vksmith::reference::floats {

/// Basic arithmetic, and the ops that never round.
std::span<const Function> basicFunctions();
/// Those that a device only approximates.
std::span<const Function> mathFunctions();

} // namespace vksmith::reference::floats
