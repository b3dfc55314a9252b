#include "conformance/executor/Executor.h"

namespace vksmith::executor {
namespace {

class VulkanExecutor : public Executor {
public:
  VulkanExecutor(runtime::Device &device, Progress &progress, LaunchHook hook)
      : device(device), progress(progress), hook(std::move(hook)) {}

  llvm::Expected<std::vector<runtime::PrintRecord>> launch(const runtime::Launch &launch,
                                                           Evidence &) override {
    if (llvm::Error error = hook ? llvm::Error::success() : build(device, launch, progress))
      return error;
    progress.enter(Stage::Driver);
    progress.pass.set("vkQueueSubmit");
    runtime::Result<runtime::LaunchReport> report =
        hook ? hook(device, launch) : device.launch(launch);
    // A launch that writes nothing is otherwise left waiting in the queue.
    if (runtime::MaybeError error = report ? device.synchronize() : report.error())
      return conclude(*error);
    return report->prints;
  }

private:
  runtime::Device &device;
  Progress &progress;
  LaunchHook hook;
};

std::pair<Verdict, Reason> meaningOf(runtime::Error::Kind kind) {
  using Kind = runtime::Error::Kind;
  switch (kind) {
  case Kind::NoDevice:
    return {Verdict::BadInput, Reason::Stated};
  case Kind::BadInput:
  case Kind::Unsupported:
    return {Verdict::Unsupported, Reason::Stated};
  case Kind::DeviceLost:
    return {Verdict::DeviceLost, Reason::DriverError};
  case Kind::CorruptPrints:
    return {Verdict::DriverCrash, Reason::CorruptPrints};
  case Kind::Driver:
  case Kind::AssertionFailed:
    return {Verdict::DriverCrash, Reason::DriverError};
  }
  llvm_unreachable("every kind is handled");
}

} // namespace

std::unique_ptr<Executor> onDevice(runtime::Device &device, Progress &progress, LaunchHook hook) {
  return std::make_unique<VulkanExecutor>(device, progress, std::move(hook));
}

llvm::Error build(runtime::Device &device, const runtime::Launch &launch, Progress &progress) {
  progress.enter(Stage::Driver);
  progress.pass.set("vkCreateComputePipelines");
  runtime::MaybeError error = device.build(launch);
  return error ? conclude(*error) : llvm::Error::success();
}

llvm::Error conclude(const runtime::Error &error) {
  auto [verdict, reason] = meaningOf(error.kind);
  return vksmith::conclude({verdict, {reason, error.message, {}, Stage::Driver}});
}

} // namespace vksmith::executor
