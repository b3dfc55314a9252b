// Reads a reduced program for the op that its failure most likely turns on.
#pragma once

#include "conformance/verdict/Failure.h"
#include "conformance/verdict/Shape.h"
#include "target/Target.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir {
class ModuleOp;
class Operation;
} // namespace mlir

namespace vksmith::triage {

/// Traits of a whole program, which stand where a suspect has its op.
inline constexpr const char *kExplicitBindings = "explicit-bindings",
                            *kStridedArguments = "strided-arguments";

struct Suspect {
  /// Its op is empty if nothing stands out.
  OpShape shape;
  /// A plain load or store, so that what is in doubt is how its buffer is laid out.
  bool isLayout = false;
  /// A cast into an emulated type, which fails alike from every source type.
  bool narrows = false;
  /// Null for a trait of the whole program.
  mlir::Operation *op = nullptr;

  /// Types that a fault seldom tells apart: "i1", "emulated integer", "emulated float" or nothing.
  std::string typeClass() const;
};

/// What came of replacing the results of a kernel's ops, one op at a time, by their right values.
struct Experiments {
  llvm::DenseSet<mlir::Operation *> stillFails, cures;
};

/// Reduction leaves only ops that the failure needs. Of those, control flow and communication
/// outrank arithmetic, and the last op on the way to a store outranks those that feed it.
/// Given the differences of a wrong result, ops that feed only buffers which came out right are
/// passed over. So are those without which it still fails, and those that only hand on the result
/// of an op without which it passes.
Suspect findSuspect(mlir::ModuleOp program, const Target &device,
                    llvm::ArrayRef<Difference> differences = {},
                    const Experiments &experiments = {});

/// Memory of an emulated float that the kernel makes for itself is laid out by its allocation.
Suspect throughMemory(Suspect access);

} // namespace vksmith::triage
