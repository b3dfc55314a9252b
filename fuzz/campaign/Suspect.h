// Reads a reduced program for the op that its failure most likely turns on.
#pragma once

#include "target/Target.h"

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
  /// A plain load or store, so that what is in doubt is how its buffer is laid out.
  bool isLayout = false;
  /// A cast into an emulated type, which fails alike from every source type.
  bool narrows = false;
  /// "file:line:column".
  std::string place;

  /// "arith.addi i8 emulated".
  std::string shape() const;
  /// Types that a fault seldom tells apart: "i1", "emulated integer", "emulated float" or nothing.
  std::string typeClass() const;
};

/// Reduction leaves only ops that the failure needs. Of those, control flow and communication
/// outrank arithmetic, and the last op on the way to a store outranks those that feed it.
/// Given the message of a mismatch, ops that feed only buffers which came out right are passed
/// over.
Suspect findSuspect(mlir::ModuleOp program, const Target &device, std::string_view mismatch = {});

/// mlir-opt converts math in a pass of its own, which cannot hand on an emulated type, and it
/// launches no buffer of i1 or index.
bool suitsStockTools(mlir::ModuleOp program, const Target &device, bool mustRun);

} // namespace vksmith::campaign
