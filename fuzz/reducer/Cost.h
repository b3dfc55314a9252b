// The measure that each accepted edit must lower, so that a reduction ends.
#pragma once

#include "fuzz/reducer/Draft.h"

namespace vksmith::reducer {

/// Each field counts only where those before it are equal.
struct Cost {
  uint64_t threads = 0;
  /// Orders ops from plain to complex, so that an edit may trade one for a few simpler ones.
  uint64_t kernelWeight = 0;
  uint64_t elementsInUse = 0;
  uint64_t opsAndArguments = 0;
  uint64_t nonzeroInputs = 0;
  uint64_t textLength = 0;

  auto operator<=>(const Cost &) const = default;
};

/// Leaves the text's length at 0.
Cost costOf(ModuleOp module);

} // namespace vksmith::reducer
