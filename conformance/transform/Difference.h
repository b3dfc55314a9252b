// The few ops in which two versions of a program differ.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::transform {

/// The ops that only `before` has, and those that only `after` has, each with the ops that define
/// their operands.
std::pair<std::string, std::string> describeDifference(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace vksmith::transform
