// Programs in which one op has no say, for experiments on which op a failure is in.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::reducer {

enum class StandIn : uint8_t {
  /// A choice that no folder of MLIR sees through.
  Choice,
  /// For a vector whose elements are equal: such a choice of one, broadcast.
  BroadcastChoice,
  Constant,
};

/// A copy of `program` with the right values in place of the results of `op`, and without the code
/// that this leaves dead. Where those are not one value in all threads, zeros stand in if
/// `takesAnyValue`. Null if there is no such program.
mlir::OwningOpRef<mlir::ModuleOp> bypass(mlir::ModuleOp program, mlir::Operation *op,
                                         StandIn standIn, bool takesAnyValue);

} // namespace vksmith::reducer
