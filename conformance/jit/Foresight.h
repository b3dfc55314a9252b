// The recorded faults of a driver that a program's text gives away.
#pragma once

#include "conformance/drivers/KnownFaults.h"

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::jit {

/// A warning for each launch and fault. The program's launches are outlined.
std::vector<std::string> foreseeFaults(mlir::ModuleOp program, const Target &target,
                                       llvm::ArrayRef<drivers::KnownFault> faults);

} // namespace vksmith::jit
