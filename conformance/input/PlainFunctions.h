// A @main for functions with no kernel, such as those of a pass's own lit test.
#pragma once

#include "conformance/input/Input.h"

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::input {

/// Adds a @main that calls each function on the boundary inputs for which the reference finds it
/// well-defined, and prints its results. What cannot be called is dropped. Returns lines that say
/// so, or concludes `Unsupported` if nothing is left.
llvm::Expected<llvm::SmallVector<std::string>>
callPlainFunctions(mlir::ModuleOp program, llvm::StringRef name, const InputOptions &options);

} // namespace vksmith::input
