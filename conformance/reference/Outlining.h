// Lets the reference run a program as written while a device runs an outlined copy of it.
#pragma once

#include "conformance/reference/Reference.h"

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace vksmith::reference {

/// What a launch has become in the copy.
struct OutlinedLaunch {
  /// The gpu.launch_func, for Launch::op.
  mlir::Operation *op = nullptr;
  /// Its grid and block sizes and its arguments, as values of the program as written.
  llvm::SmallVector<mlir::Value> dimensions, arguments;
};

/// By each gpu.launch and gpu.launch_func of the program as written.
using Outlining = llvm::DenseMap<mlir::Operation *, OutlinedLaunch>;

/// The device gets what `outlining` says. What it should give back does not depend on that.
Outcome run(mlir::Operation *module, const Options &options, const Outlining &outlining);

} // namespace vksmith::reference
