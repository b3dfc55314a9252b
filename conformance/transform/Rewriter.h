// One step under test: a pass in this process, or the user's own tool.
#pragma once

#include "conformance/transform/Pipeline.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace vksmith::transform {

using Program = mlir::OwningOpRef<mlir::ModuleOp>;

class Rewriter {
public:
  explicit Rewriter(Step step) : step(std::move(step)) {}
  virtual ~Rewriter() = default;

  /// Puts kernel code where the step will meet it. The program means the same.
  virtual void prepare(mlir::ModuleOp) const {}
  /// Takes a prepared program, and does not verify the result. Declining is Unsupported.
  virtual llvm::Error apply(Program &program) = 0;
  /// A shell command that does the same to the file `%s`, and prints the result.
  virtual std::string command() const = 0;

  /// Empty for a tool.
  const Step step;
};

} // namespace vksmith::transform
