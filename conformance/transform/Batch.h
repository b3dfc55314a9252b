// Several programs as one module, which any tool can take in one process.
#pragma once

#include "conformance/transform/Rewriter.h"

namespace vksmith::transform {

/// Each program's symbols get a prefix of its own.
Program merge(llvm::ArrayRef<mlir::ModuleOp> programs);

/// For each of the merged programs: its symbols under their old names, and all that they refer to.
std::vector<Program> split(mlir::ModuleOp merged, llvm::ArrayRef<mlir::ModuleOp> programs);

} // namespace vksmith::transform
