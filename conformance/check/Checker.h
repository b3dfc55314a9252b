// One program in, one verdict out, in this process. A crash here takes the process along, so the
// command line goes through a Worker.
#pragma once

#include "conformance/check/Options.h"
#include "conformance/check/Progress.h"
#include "runtime/Device.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace vksmith::check {

/// What `--device=reference` stands for.
runtime::DeviceInfo referenceDeviceInfo();

class Checker {
public:
  /// With no device, programs are compiled, validated and run on the reference alone.
  Checker(runtime::Device *device, Progress &progress);
  ~Checker();

  CheckResult check(llvm::StringRef name, llvm::StringRef text, const CheckOptions &options);

private:
  runtime::Device *device;
  Progress &progress;
  std::unique_ptr<mlir::MLIRContext> context;
  size_t bytesSinceRenewal = 0;
};

} // namespace vksmith::check
