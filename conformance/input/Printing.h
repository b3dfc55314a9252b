// Host code that prints results.
#pragma once

#include "mlir/IR/Builders.h"

namespace vksmith::input {

/// Prints each element of a ranked memref with vector.print, a row to a line.
void printElements(mlir::ImplicitLocOpBuilder &builder, mlir::Value buffer);

} // namespace vksmith::input
