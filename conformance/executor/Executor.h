// What runs the kernels that a toolchain made.
#pragma once

#include "conformance/spirv/Evaluator.h"
#include "conformance/verdict/Progress.h"
#include "runtime/Device.h"

#include <functional>

namespace vksmith::executor {

class Executor {
public:
  virtual ~Executor() = default;

  /// Changes the launch's buffers, which are host memory, in place, and returns its prints. An
  /// error is Concluded. What else it notices goes into `evidence`.
  virtual llvm::Expected<std::vector<runtime::PrintRecord>> launch(const runtime::Launch &launch,
                                                                   Evidence &evidence) = 0;
};

/// Takes the place of Device::launch, in order to plant a fault or to time the driver.
using LaunchHook = std::function<runtime::Result<runtime::LaunchReport>(runtime::Device &,
                                                                        const runtime::Launch &)>;

std::unique_ptr<Executor> onDevice(runtime::Device &device, Progress &progress,
                                   LaunchHook hook = {});

/// Runs the SPIR-V on the CPU, with no driver. `stepBudget` is the reference's, in ops.
std::unique_ptr<Executor>
onSpirvEvaluator(const Target &device, uint64_t stepBudget,
                 spirv_eval::Liberties liberties = spirv_eval::Liberties::None,
                 bool keepsValues = false);

/// Has the driver compile the launch's pipeline. An error is Concluded.
llvm::Error build(runtime::Device &device, const runtime::Launch &launch, Progress &progress);

/// Concludes a check with an error of the runtime.
llvm::Error conclude(const runtime::Error &error);

} // namespace vksmith::executor
