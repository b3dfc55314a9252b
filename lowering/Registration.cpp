#include "lowering/Registration.h"

#include "lowering/StepPass.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace vksmith::lowering {
namespace {

namespace cl = llvm::cl;

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<std::string> device{*this, "device",
                             cl::desc("The device to compile for, as vksmith's --device")};
  ListOption<std::string> without{*this, "without", cl::desc("Features to hide")};
  ListOption<std::string> passes{*this, "passes", cl::desc("Optional passes to run")};
  Option<HostAbi> hostAbi{
      *this, "host-abi", cl::desc("The calls that host code makes"), cl::init(HostAbi::Vksmith),
      cl::values(clEnumValN(HostAbi::Vksmith, "vksmith", "vksmith/runtime.h"),
                 clEnumValN(HostAbi::VulkanCalls, "vulkan-calls", "vksmith/vulkan_calls.h"))};

  llvm::Expected<DeviceOptions> resolve(const FindTarget &findTarget) const {
    return resolveOptions(findTarget, device, without, passes, hostAbi);
  }
};

using Build = std::function<void(OpPassManager &, const DeviceOptions &, HostAbi)>;

void registerPipeline(StringRef name, StringRef description, const FindTarget &findTarget,
                      const Build &build) {
  registerPassPipeline(
      name, description,
      [=](OpPassManager &passes, StringRef text, function_ref<LogicalResult(const Twine &)> fail) {
        PipelineOptions options;
        if (failed(options.parseFromString(text)))
          return failure();
        llvm::Expected<DeviceOptions> resolved = options.resolve(findTarget);
        if (!resolved)
          return fail(llvm::toString(resolved.takeError()) + "\n");
        build(passes, *resolved, options.hostAbi);
        return success();
      },
      [](function_ref<void(const detail::PassOptions &)> show) { show(PipelineOptions()); });
}

} // namespace

llvm::Expected<DeviceOptions> resolveOptions(const FindTarget &findTarget, StringRef device,
                                             ArrayRef<std::string> without,
                                             ArrayRef<std::string> passes, HostAbi hostAbi) {
  for (const std::string &name : passes)
    if (llvm::Error error = optional_pass::checkName(name))
      return error;
  llvm::Expected<FeatureSet> hidden = parseFeatures(without);
  if (!hidden)
    return hidden.takeError();
  llvm::Expected<DeviceOptions> options = findTarget(device);
  if (!options)
    return options.takeError();
  options->target.features = options->target.features.without(*hidden);
  options->optionalPasses = {passes.begin(), passes.end()};
  options->allowPushConstants = hostAbi == HostAbi::Vksmith;
  return options;
}

void registerPasses(const FindTarget &findTarget) {
  for (const auto &passes : {devicePasses(), hostPasses()})
    llvm::for_each(passes, registerPass);
  auto lowerKernels = [](OpPassManager &passes, const DeviceOptions &options, HostAbi) {
    addOutlining(passes);
    addDevicePipeline(passes, options);
  };
  registerPipeline("vksmith-isolate-kernels",
                   "Check each kernel, and copy it to a gpu.module of its own", findTarget,
                   [](OpPassManager &passes, const DeviceOptions &options, HostAbi) {
                     passes.addPass(createIsolatePass(options));
                   });
  registerPipeline("vksmith-device-pipeline", "Lower kernels to gpu.binary ops", findTarget,
                   lowerKernels);
  registerPipeline("vksmith-pipeline", "Lower kernels to SPIR-V and host code to LLVM", findTarget,
                   [=](OpPassManager &passes, const DeviceOptions &options, HostAbi abi) {
                     lowerKernels(passes, options, abi);
                     addHostPipeline(passes, abi);
                   });
  PassPipelineRegistration<PipelineOptions>(
      "vksmith-host-pipeline", "Lower host code that launches gpu.binary ops to LLVM",
      [](OpPassManager &passes, const PipelineOptions &options) {
        addHostPipeline(passes, options.hostAbi);
      });
}

} // namespace vksmith::lowering
