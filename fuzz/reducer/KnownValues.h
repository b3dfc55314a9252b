// The values that are the same in every thread, as the reference computes them. They are only
// proposals: the predicate judges each program made from them.
#pragma once

#include "conformance/reference/UniformValues.h"

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::reducer {

/// Runs the program once, when it is first asked about something other than a constant.
class KnownValues {
public:
  /// Unless it `mayRun`, only constants are known.
  explicit KnownValues(mlir::ModuleOp program, bool mayRun = true);

  /// Null if unknown.
  mlir::TypedAttr constantFor(mlir::Value value);

private:
  mlir::ModuleOp program;
  std::optional<reference::UniformValues> uniform;
};

/// None unless `constant` is an integer or an index.
std::optional<int64_t> integerIn(mlir::Attribute constant);

/// A value that host code computes from constants alone. The rest of the program does not run.
std::optional<int64_t> hostIntegerOf(mlir::Value value);

} // namespace vksmith::reducer
