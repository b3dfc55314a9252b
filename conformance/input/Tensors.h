// Programs that are still on tensors, or that still hold linalg or a transform schedule.
#pragma once

#include "conformance/input/Input.h"

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::input {

/// Makes all of upstream's dialects known, with the ops that schedules use.
void admitTensorDialects(mlir::MLIRContext &context);

/// Whether the passes of --transform must run before anything else can be done with the program.
/// Fails, with a pipeline that would do, if it needs some and there are none.
llvm::Expected<bool> needsPassesFirst(llvm::StringRef name, llvm::StringRef text,
                                      const InputOptions &options);

/// Once the passes have run. Gives bytecode.
llvm::Expected<std::string> withoutSchedules(mlir::ModuleOp program);

} // namespace vksmith::input
