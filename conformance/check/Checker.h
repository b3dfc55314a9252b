// One program in, one verdict out, in this process. A crash here takes the process along, so the
// command line goes through a Worker.
#pragma once

#include "conformance/check/Options.h"
#include "conformance/check/Progress.h"
#include "conformance/reference/Reference.h"
#include "runtime/Device.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace vksmith::check {

/// What `--device=reference` stands for.
runtime::DeviceInfo referenceDeviceInfo();

struct CompileObserver;
struct DeviceAddress;

/// Null for the reference. It sets this process's environment, so it serves one driver only.
llvm::Expected<std::unique_ptr<runtime::Device>> openForChecks(const DeviceAddress &address);

/// Ways into a check, for a caller in the same process. Each may be empty.
struct Hooks {
  /// A check that gathers evidence has an observer of its own.
  CompileObserver *observer = nullptr;
  reference::OperandListener onOperand = {};
  /// Takes the place of Device::launch, in order to plant a fault.
  std::function<runtime::Result<runtime::LaunchReport>(runtime::Device &, const runtime::Launch &)>
      launch = {};
};

class Checker {
public:
  /// With no device, programs are compiled, validated and run on the reference alone.
  Checker(runtime::Device *device, Progress &progress, Hooks hooks = {});
  ~Checker();

  CheckResult check(llvm::StringRef name, llvm::StringRef text, const CheckOptions &options);

private:
  runtime::Device *device;
  Progress &progress;
  Hooks hooks;
  std::unique_ptr<mlir::MLIRContext> context;
  size_t bytesSinceRenewal = 0;
};

} // namespace vksmith::check
