// Asks the reference which SSA values of a program never vary.
#pragma once

#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace vksmith::reference {

/// Far below those of a check, so that any program is cheap enough for a supervisor to ask about.
struct ObservationLimits {
  /// A step is one op in one thread, or one element of a vector that it gives.
  uint64_t steps = 20'000'000;
  /// Elements in memory, and values in the registers of a workgroup.
  uint64_t cells = 1 << 22;
};

using UniformValues = llvm::DenseMap<mlir::Value, mlir::TypedAttr>;

/// Runs @main with no device and the default Promises. Gives each scalar or vector that was exact
/// and the same in every thread, each time it was computed. A kernel's index is sign-extended.
/// If the run ends at a fault or a limit, that holds of the part which ran.
///
/// `module` is a verified builtin.module. Its kernels need not be outlined.
UniformValues findUniformValues(mlir::Operation *module, const ObservationLimits &limits = {});

} // namespace vksmith::reference
