// Host code in the async dialect.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace vksmith::input {

/// Runs each async.execute where it stands, which is one of the orders that it permits. Says
/// whether the program had any op of the dialect.
llvm::Expected<bool> serializeAsync(mlir::ModuleOp program);

} // namespace vksmith::input
