#include "vksmith/lowering.h"

#include "conformance/drivers/KnownFaults.h"
#include "lowering/Registration.h"

#include <mutex>

namespace vksmith {
namespace {

llvm::Expected<lowering::DeviceOptions> findTarget(llvm::StringRef selector) {
  if (selector.equals_insensitive("reference"))
    return lowering::DeviceOptions();
  auto devices = runtime::listDevices();
  if (!devices)
    return llvm::createStringError(devices.error().message +
                                   ". With device=reference, none is needed");
  runtime::Result<size_t> index = runtime::selectDevice(*devices, selector);
  if (!index)
    return llvm::createStringError(index.error().message);
  const runtime::DeviceInfo &device = (*devices)[*index];
  return lowering::DeviceOptions{
      .target = device.target,
      .workarounds = drivers::loweringWorkaroundsFor(drivers::knownFaultsOf(device)),
      .subgroups = device.subgroups};
}

lowering::HostAbi hostAbiOf(const LoweringOptions &options) {
  return options.usesVulkanCalls ? lowering::HostAbi::VulkanCalls : lowering::HostAbi::Vksmith;
}

} // namespace

void registerDialects(mlir::DialectRegistry &registry) { lowering::registerDialects(registry); }

void registerPasses() {
  static std::once_flag registered;
  std::call_once(registered, [] { lowering::registerPasses(findTarget); });
}

llvm::Error addDevicePipeline(mlir::OpPassManager &passes, const LoweringOptions &options) {
  llvm::Expected<lowering::DeviceOptions> resolved = lowering::resolveOptions(
      findTarget, options.device, options.without, options.passes, hostAbiOf(options));
  if (!resolved)
    return resolved.takeError();
  lowering::addOutlining(passes);
  lowering::addDevicePipeline(passes, *resolved);
  return llvm::Error::success();
}

void addHostPipeline(mlir::OpPassManager &passes, const LoweringOptions &options) {
  lowering::addHostPipeline(passes, hostAbiOf(options));
}

} // namespace vksmith
