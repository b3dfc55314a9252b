// The stock tools' way from our dialects to a run on the CPU.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <optional>
#include <string>

namespace vksmith::triage {

/// A shell pipeline with no optional rewriting. It also suits what passes tend to make of
/// `program`. None if upstream would lower one of its ops wrongly, or not at all.
std::optional<std::string> lowerAndRunCommand(mlir::ModuleOp program);

} // namespace vksmith::triage
