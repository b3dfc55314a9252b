// Reads a reduced program for the op that its failure most likely turns on.
#pragma once

#include "conformance/verdict/Failure.h"
#include "conformance/verdict/Shape.h"
#include "target/Target.h"

#include "llvm/ADT/ArrayRef.h"

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace vksmith::triage {

struct Suspect {
  /// Its op is empty if nothing stands out.
  OpShape shape;
  /// A plain load or store, so that what is in doubt is how its buffer is laid out.
  bool isLayout = false;
  /// A cast into an emulated type, which fails alike from every source type.
  bool narrows = false;
  Place place;

  /// Types that a fault seldom tells apart: "i1", "emulated integer", "emulated float" or nothing.
  std::string typeClass() const;
};

/// Reduction leaves only ops that the failure needs. Of those, control flow and communication
/// outrank arithmetic, and the last op on the way to a store outranks those that feed it.
/// Given the differences of a wrong result, ops that feed only buffers which came out right are
/// passed over.
Suspect findSuspect(mlir::ModuleOp program, const Target &device,
                    llvm::ArrayRef<Difference> differences = {});

} // namespace vksmith::triage
