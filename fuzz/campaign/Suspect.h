// Reads a reduced program for the op that its failure most likely turns on.
#pragma once

#include "runtime/Target.h"

#include <string>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace vksmith::campaign {

struct Suspect {
  /// An op's name, or a trait of the program such as "explicit-bindings". Empty if nothing stands
  /// out.
  std::string op;
  /// The element type, as in the generator's avoided shapes. Empty if the op has none.
  std::string type;
  bool isEmulated = false;
  /// "file:line:column".
  std::string place;

  /// "arith.addi i8 emulated".
  std::string shape() const;
  /// Types that a fault seldom tells apart: "i1", "emulated integer", "emulated float" or nothing.
  std::string typeClass() const;
};

/// Reduction leaves only ops that the failure needs. Of those, control flow and communication
/// outrank arithmetic, and the last op on the way to a store outranks those that feed it.
Suspect findSuspect(mlir::ModuleOp program, const Target &device);

} // namespace vksmith::campaign
