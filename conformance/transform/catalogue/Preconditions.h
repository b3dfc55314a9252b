// The checks that the catalogue's preconditions name.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace vksmith::transform {

class Inventory;

/// A pass about to run.
struct Situation {
  mlir::Operation *program;
  const Inventory &inventory;
  llvm::StringRef options;
  unsigned indexWidth;
};

/// Whether the precondition holds. `argument` is its field "of".
using Check = bool (*)(const Situation &situation, llvm::StringRef argument);

/// Null if there is none of that name.
Check findCheck(llvm::StringRef name);

} // namespace vksmith::transform
