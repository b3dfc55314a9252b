#include "lowering/TargetEnv.h"

#include "lowering/ElementTypes.h"
#include "target/Subgroups.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

namespace vksmith::lowering {
namespace {

using spirv::Capability;
using spirv::Extension;

/// Whether a module can ask for the feature, in this version and under this ceiling.
bool isExpressible(Feature feature, uint32_t spirvMinor,
                   const std::optional<spirv::TargetEnv> &ceiling) {
  auto allows = [&](auto request) { return !ceiling || ceiling->allows(request); };
  std::optional<Capability> capability = capabilityOf(feature);
  std::optional<Extension> extension = extensionOf(feature);
  // No ceiling can name what the dialect lacks.
  if (!extension && !spirvRequirementOf(feature).extension.empty())
    return !ceiling;
  return (!capability || allows(*capability)) &&
         (spirvMinor >= spirvRequirementOf(feature).coreMinor || (extension && allows(*extension)));
}

} // namespace

std::optional<Capability> capabilityOf(Feature feature) {
  std::optional<SpirvCapability> capability = spirvRequirementOf(feature).capability;
  return capability ? spirv::symbolizeCapability(capability->number) : std::nullopt;
}

std::optional<Extension> extensionOf(Feature feature) {
  return spirv::symbolizeExtension(spirvRequirementOf(feature).extension);
}

spirv::TargetEnvAttr findTargetEnv(Operation *kernel) {
  if (auto module = kernel->getParentOfType<gpu::GPUModuleOp>(); module && module.getTargets())
    for (Attribute target : module.getTargetsAttr())
      if (auto ceiling = dyn_cast<spirv::TargetEnvAttr>(target))
        return ceiling;
  return spirv::lookupTargetEnv(kernel);
}

Target targetOf(Operation *kernel, Target device) {
  std::optional<spirv::TargetEnv> ceiling;
  if (spirv::TargetEnvAttr attribute = findTargetEnv(kernel)) {
    ceiling.emplace(attribute);
    device.spirvMinor = std::min(device.spirvMinor, static_cast<uint32_t>(attribute.getVersion()));
  }
  if (!hasFixedSubgroupSize(device, device.spirvMinor))
    device.spirvMinor = 5;
  device.features = FeatureSet::where([&](Feature feature) {
    return device.has(feature) && isExpressible(feature, device.spirvMinor, ceiling);
  });
  return device;
}

spirv::TargetEnvAttr toTargetEnv(const Target &target, MLIRContext *context, FeatureSet used) {
  SetVector<Capability> capabilities;
  SetVector<Extension> extensions;
  capabilities.insert(Capability::Shader);
  extensions.insert(Extension::SPV_KHR_storage_buffer_storage_class);
  auto add = [&](Feature feature) {
    if (isNamedOnlyWhereUsed(feature) && !used.has(feature))
      return;
    if (std::optional<Capability> capability = capabilityOf(feature))
      capabilities.insert(*capability);
    if (std::optional<Extension> extension = extensionOf(feature))
      extensions.insert(*extension);
  };
  // Those of SPIR-V 1.0 are listed first.
  FeatureSet later =
      FeatureSet::where([](Feature feature) { return spirvRequirementOf(feature).coreMinor != 0; });
  target.features.without(later).forEach(add);
  (target.features & later).forEach(add);
  auto size = [&](size_t axis) { return static_cast<int32_t>(target.maxWorkgroupSize[axis]); };
  auto limits = spirv::ResourceLimitsAttr::get(
      context, static_cast<int>(target.maxWorkgroupBytes), static_cast<int>(target.maxInvocations),
      Builder(context).getI32ArrayAttr({size(0), size(1), size(2)}),
      static_cast<int>(target.subgroupSize), std::nullopt, std::nullopt, {}, {});
  auto triple =
      spirv::VerCapExtAttr::get(static_cast<spirv::Version>(target.spirvMinor),
                                capabilities.getArrayRef(), extensions.getArrayRef(), context);
  return spirv::TargetEnvAttr::get(triple, limits, spirv::ClientAPI::Vulkan);
}

Attribute encodeTarget(const Target &target, MLIRContext *context) {
  return DenseI32ArrayAttr::get(context, llvm::to_vector_of<int32_t>(target.toWords()));
}

std::optional<Target> decodeTarget(Attribute attribute) {
  auto array = dyn_cast_if_present<DenseI32ArrayAttr>(attribute);
  if (!array)
    return std::nullopt;
  return Target::fromWords(llvm::to_vector_of<uint32_t>(array.asArrayRef()));
}

bool isNative(Type type, const Target &target) {
  std::optional<ElementType> element = elementTypeOf(type);
  return element && element != ElementType::I1 && element != ElementType::Index &&
         !isEmulated(*element, target);
}

} // namespace vksmith::lowering
