// What happens to a kernel's module between the lowering and the driver: its forms, and a tool.
#pragma once

#include "conformance/toolchain/Compile.h"
#include "conformance/toolchain/FinishingSteps.h"

namespace vksmith::toolchain {

/// The rules that the options name or, if they name none, the program.
llvm::Expected<std::set<std::string>> formsOf(mlir::ModuleOp program, const Options &options);

/// Rewrites `kernel`, which `program` launches by `name`, and validates it after each step.
llvm::Error finish(CompiledKernel &kernel, mlir::SymbolRefAttr name, mlir::ModuleOp program,
                   const Compilation &compilation);

} // namespace vksmith::toolchain
