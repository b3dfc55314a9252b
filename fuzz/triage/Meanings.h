// What a report says that an op must compute.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::triage {

/// What MLIR's documentation says of the op, as the rest of a sentence. Empty if none is written.
llvm::StringRef meaningOf(llvm::StringRef opName);

/// That, with a link, and with the values that it comes to in `program` if it has only one set.
std::string describeRequirement(mlir::ModuleOp program, mlir::Operation *op);

} // namespace vksmith::triage
