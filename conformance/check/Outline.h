// The copy of a program that a toolchain gets. The reference runs the program as written, so that
// a fault in sinking constants or in outlining shows like any other.
#pragma once

#include "conformance/reference/Outlining.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace vksmith::check {

struct OutlinedProgram {
  mlir::ModuleOp written;
  mlir::OwningOpRef<mlir::ModuleOp> copy;
  reference::Outlining launches;
};

/// `afterwards`, if given, may change the copy.
llvm::Expected<OutlinedProgram> outline(mlir::ModuleOp written,
                                        const std::function<void(mlir::Operation *)> &afterwards);

} // namespace vksmith::check
