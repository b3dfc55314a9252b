// Runs a program's host code.
#pragma once

#include "conformance/reference/machine/World.h"

namespace vksmith::reference {

/// How it ended is in `world.outcome`.
void runMain(World &world, mlir::Operation *module);

} // namespace vksmith::reference
