#include "lowering/TargetEnv.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

#include <bit>

namespace vksmith::lowering {
namespace {

using spirv::Capability;
using spirv::Extension;

struct Requirement {
  Feature feature;
  Capability capability;
  /// The SPIR-V 1.x that has it built in, and the extension that brings it to earlier ones.
  uint32_t coreMinor = 0;
  std::optional<Extension> extension = std::nullopt;
};

constexpr Extension kFloatControls = Extension::SPV_KHR_float_controls;
constexpr Requirement kRequirements[] = {
    {Feature::Int8, Capability::Int8},
    {Feature::Int16, Capability::Int16},
    {Feature::Int64, Capability::Int64},
    {Feature::Float16, Capability::Float16},
    {Feature::Float64, Capability::Float64},
    {Feature::Int64Atomics, Capability::Int64Atomics},
    {Feature::Storage8, Capability::StorageBuffer8BitAccess, 5, Extension::SPV_KHR_8bit_storage},
    {Feature::Storage16, Capability::StorageBuffer16BitAccess, 3, Extension::SPV_KHR_16bit_storage},
    {Feature::VariablePointers, Capability::VariablePointers, 3,
     Extension::SPV_KHR_variable_pointers},
    {Feature::SubgroupBasic, Capability::GroupNonUniform, 3},
    {Feature::SubgroupVote, Capability::GroupNonUniformVote, 3},
    {Feature::SubgroupArithmetic, Capability::GroupNonUniformArithmetic, 3},
    {Feature::SubgroupBallot, Capability::GroupNonUniformBallot, 3},
    {Feature::SubgroupShuffle, Capability::GroupNonUniformShuffle, 3},
    {Feature::SubgroupShuffleRelative, Capability::GroupNonUniformShuffleRelative, 3},
    {Feature::SubgroupClustered, Capability::GroupNonUniformClustered, 3},
    {Feature::PreserveSpecials16, Capability::SignedZeroInfNanPreserve, 4, kFloatControls},
    {Feature::PreserveSpecials32, Capability::SignedZeroInfNanPreserve, 4, kFloatControls},
    {Feature::PreserveSpecials64, Capability::SignedZeroInfNanPreserve, 4, kFloatControls},
    {Feature::RoundToNearest16, Capability::RoundingModeRTE, 4, kFloatControls},
    {Feature::RoundToNearest32, Capability::RoundingModeRTE, 4, kFloatControls},
    {Feature::RoundToNearest64, Capability::RoundingModeRTE, 4, kFloatControls},
    {Feature::PreserveDenormals16, Capability::DenormPreserve, 4, kFloatControls},
    {Feature::PreserveDenormals32, Capability::DenormPreserve, 4, kFloatControls},
    {Feature::PreserveDenormals64, Capability::DenormPreserve, 4, kFloatControls},
};

using TargetWords = std::array<int32_t, sizeof(Target) / sizeof(int32_t)>;

} // namespace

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
  for (const auto &[feature, capability, coreMinor, extension] : kRequirements) {
    bool expressible =
        device.spirvMinor >= coreMinor || (extension && (!ceiling || ceiling->allows(*extension)));
    if (!expressible || (ceiling && !ceiling->allows(capability)))
      device.features.set(feature, false);
  }
  return device;
}

spirv::TargetEnvAttr toTargetEnv(const Target &target, MLIRContext *context) {
  SetVector<Capability> capabilities;
  SetVector<Extension> extensions;
  capabilities.insert(Capability::Shader);
  extensions.insert(Extension::SPV_KHR_storage_buffer_storage_class);
  for (const Requirement &requirement : kRequirements) {
    if (!target.has(requirement.feature))
      continue;
    capabilities.insert(requirement.capability);
    if (requirement.extension)
      extensions.insert(*requirement.extension);
  }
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
  return DenseI32ArrayAttr::get(context, std::bit_cast<TargetWords>(target));
}

std::optional<Target> decodeTarget(Attribute attribute) {
  TargetWords words;
  auto array = dyn_cast_if_present<DenseI32ArrayAttr>(attribute);
  if (!array || array.size() != std::ssize(words))
    return std::nullopt;
  llvm::copy(array.asArrayRef(), words.begin());
  return std::bit_cast<Target>(words);
}

bool isNative(Type type, const Target &target) {
  // Reaching an f16's bits takes a 16-bit integer.
  if (type.isF16())
    return target.has(Feature::Float16) && target.has(Feature::Int16);
  return type.isInteger(32) || type.isF32() || (type.isF64() && target.has(Feature::Float64)) ||
         (type.isInteger(8) && target.has(Feature::Int8)) ||
         (type.isInteger(16) && target.has(Feature::Int16)) ||
         (type.isInteger(64) && target.has(Feature::Int64));
}

} // namespace vksmith::lowering
