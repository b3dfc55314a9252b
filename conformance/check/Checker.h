// One program in, one verdict out, in this process. A crash here takes the process along, so the
// command line goes through a process::Worker.
#pragma once

#include "conformance/check/Request.h"
#include "conformance/executor/Executor.h"
#include "conformance/toolchain/Toolchain.h"

namespace mlir {
class MLIRContext;
class ModuleOp;
class Operation;
} // namespace mlir

namespace vksmith::transform {
class Transformer;
} // namespace vksmith::transform

namespace vksmith::check {

/// Ways into a check, for a caller in the same process. Each may be empty.
struct Hooks {
  /// A check that gathers evidence has an observer of its own.
  toolchain::CompileObserver *observer = nullptr;
  reference::OperandListener onOperand = {};
  executor::LaunchHook launch = {};
  /// Runs the kernels in place of the route's executor, even with no device.
  executor::Executor *executor = nullptr;
  /// May change the outlined module, which only the toolchain gets.
  std::function<void(mlir::Operation *)> afterOutlining = {};
};

class Checker {
public:
  /// With no device, programs are compiled, validated and run on the reference alone.
  Checker(runtime::Device *device, Progress &progress, Hooks hooks = {});
  ~Checker();

  CheckResult check(const Request &request);

private:
  /// Null if no kernel is to run.
  std::unique_ptr<executor::Executor> executorFor(const Request &request) const;

  CheckResult compileAndRun(mlir::ModuleOp program, const Request &request);
  CheckResult compileAndRunAsAsked(mlir::ModuleOp program, const Request &request,
                                   const Hooks &used);

  runtime::Device *device;
  Progress &progress;
  Hooks hooks;
  std::unique_ptr<mlir::MLIRContext> context;
  std::unique_ptr<transform::Transformer> transformer;
  size_t bytesSinceRenewal = 0;
};

} // namespace vksmith::check
