// A registered pass or pipeline, nested where it can run.
#pragma once

#include "conformance/transform/Rewriter.h"

namespace vksmith::transform {

/// Refuses a pass, an option or an anchor that does not exist. `toolFlags` are for its command.
llvm::Expected<std::unique_ptr<Rewriter>> createLinkedPass(mlir::MLIRContext &context, Step step,
                                                           std::string toolFlags);

/// Moves the body of each gpu.func into a func.func beside it, which it then calls.
void moveKernelsIntoFunctions(mlir::ModuleOp program);

} // namespace vksmith::transform
