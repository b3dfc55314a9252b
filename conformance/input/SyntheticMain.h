// A @main for a program that has none, or that should start elsewhere.
#pragma once

#include "conformance/input/Input.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/BuiltinOps.h"

namespace vksmith::input {

struct LaunchSize {
  llvm::SmallVector<int32_t, 3> grid, block;
};

/// From the kernel's attributes, and failing those from `options`. The grid may be left out.
llvm::Expected<LaunchSize> launchSizeOf(mlir::gpu::GPUFuncOp kernel, const InputOptions &options);

/// Moves aside whatever has the name.
llvm::Error addEmptyMain(mlir::ModuleOp program, mlir::Location location);

/// Erases each op of the outermost module that no root leads to.
void dropUnreached(mlir::ModuleOp program, llvm::ArrayRef<mlir::Operation *> roots);

/// Adds a @main that launches each kernel, or calls each host function, on inputs of its own: the
/// most varied ones for which the reference finds it well-defined. Returns lines that say which.
llvm::Expected<llvm::SmallVector<std::string>>
synthesizeMain(mlir::ModuleOp program, llvm::ArrayRef<mlir::FunctionOpInterface> callees,
               const InputOptions &options, std::map<uint32_t, ArrayType> &exported);

} // namespace vksmith::input
