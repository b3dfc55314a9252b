#include "runtime/PipelineCache.h"

#include "runtime/Abi.h"
#include "target/Subgroups.h"

#include <algorithm>

namespace vksmith::runtime {

MaybeError checkLimit(const char *what, uint64_t value, const char *limitName, uint64_t limit) {
  if (value <= limit)
    return std::nullopt;
  return Error{Error::Kind::Unsupported,
               std::string(what) + " is " + std::to_string(static_cast<int64_t>(value)) +
                   ", past the device's " + limitName + " of " + std::to_string(limit)};
}

Result<std::shared_ptr<Pipeline>> PipelineCache::get(const Launch &launch) {
  constexpr size_t kCapacity = 64;
  auto cached = std::ranges::find_if(mostRecentFirst, [&](const auto &pipeline) {
    return std::equal(pipeline->spirv.begin(), pipeline->spirv.end(), launch.spirv.begin(),
                      launch.spirv.end()) &&
           pipeline->entryPoint == launch.entryPoint &&
           (pipeline->shader.workgroupSize || pipeline->block == launch.block);
  });
  if (cached != mostRecentFirst.end()) {
    mostRecentFirst.splice(mostRecentFirst.begin(), mostRecentFirst, cached);
    return *cached;
  }

  Result<ShaderInfo> shader = reflect(launch.spirv, launch.entryPoint);
  if (!shader)
    return shader.error();
  auto pipeline = std::make_shared<Pipeline>();
  pipeline->spirv.assign(launch.spirv.begin(), launch.spirv.end());
  pipeline->entryPoint = launch.entryPoint;
  pipeline->block = launch.block;
  if (const std::optional<Dim3> &fixedSize = shader->workgroupSize)
    std::ranges::copy(*fixedSize, pipeline->block.begin());
  pipeline->shader = std::move(*shader);
  if (MaybeError error = checkFitsDevice(*pipeline))
    return *error;
  build(*pipeline);
  if (mostRecentFirst.size() == kCapacity)
    mostRecentFirst.pop_back();
  return mostRecentFirst.emplace_front(std::move(pipeline));
}

MaybeError PipelineCache::checkFitsDevice(const Pipeline &pipeline) const {
  const ShaderInfo &shader = pipeline.shader;
  std::string missing;
  shader.features.without(target.features).forEach([&](Feature feature) {
    missing.append(" ").append(nameOf(feature));
  });
  if (shader.spirvMinor > (target.vulkanMinor >= 3 ? 6U : 5U))
    missing += " SPIR-V 1." + std::to_string(shader.spirvMinor);
  if (!missing.empty())
    return Error{Error::Kind::Unsupported, "the device lacks" + missing};

  uint64_t invocations = 1;
  for (size_t axis = 0; axis < 3; ++axis) {
    if (MaybeError error = checkLimit("a block dimension", pipeline.block[axis],
                                      "maxComputeWorkGroupSize", target.maxWorkgroupSize[axis]))
      return error;
    invocations *= pipeline.block[axis];
  }
  if (invocations == 0)
    return Error{Error::Kind::BadInput, "a block dimension is 0"};
  for (const ShaderBuffer &buffer : shader.buffers)
    if (MaybeError error = checkLimit("the number of descriptor sets", uint64_t{buffer.set} + 1,
                                      "maxBoundDescriptorSets", limits.maxBoundDescriptorSets))
      return error;
  if (MaybeError error = checkLimit("the number of threads in a block", invocations,
                                    "maxComputeWorkGroupInvocations", target.maxInvocations))
    return error;
  if (uint32_t size = shader.subgroupSize.value_or(0);
      size != 0 &&
      ((subgroupSizes.requirable & size) == 0 ||
       invocations * target.subgroupSize > subgroupSizes.mostThreadsAtRequiredSize * size))
    return Error{Error::Kind::Unsupported,
                 "the device cannot give this block subgroups of " + std::to_string(size)};
  size_t uniforms = std::ranges::count_if(shader.buffers, &ShaderBuffer::isUniform);
  if (MaybeError error = checkLimit("the number of uniform blocks", uniforms,
                                    "maxPerStageDescriptorUniformBuffers",
                                    limits.maxPerStageDescriptorUniformBuffers))
    return error;
  return checkLimit("the number of buffers", shader.buffers.size() - uniforms,
                    "maxPerStageDescriptorStorageBuffers",
                    limits.maxPerStageDescriptorStorageBuffers);
}

void PipelineCache::build(Pipeline &pipeline) const {
  constexpr auto kStage = vk::ShaderStageFlagBits::eCompute;
  std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets;
  for (const ShaderBuffer &buffer : pipeline.shader.buffers) {
    sets.resize(std::max<size_t>(sets.size(), buffer.set + 1));
    sets[buffer.set].emplace_back(buffer.binding, descriptorType(buffer.isUniform), 1, kStage);
  }
  for (const auto &bindings : sets)
    pipeline.setLayouts.push_back(*pipeline.ownedSetLayouts.emplace_back(
        device, vk::DescriptorSetLayoutCreateInfo({}, bindings)));
  vk::PushConstantRange pushRange(kStage, 0, abi::kMaxPushConstantBytes);
  vk::PipelineLayoutCreateInfo layoutInfo({}, pipeline.setLayouts);
  if (pipeline.shader.hasPushConstants)
    layoutInfo.setPushConstantRanges(pushRange);
  pipeline.layout = device.createPipelineLayout(layoutInfo);

  Dim3 block;
  std::array<vk::SpecializationMapEntry, abi::kWorkgroupSizeSpecIds> entries;
  for (uint32_t axis = 0; axis < entries.size(); ++axis) {
    block[axis] = static_cast<uint32_t>(pipeline.block[axis]);
    entries[axis] =
        vk::SpecializationMapEntry(axis, axis * uint32_t{sizeof(uint32_t)}, sizeof(uint32_t));
  }
  vk::SpecializationInfo specialization(entries.size(), entries.data(), sizeof block, block.data());
  vk::raii::ShaderModule module(device, vk::ShaderModuleCreateInfo({}, pipeline.spirv));
  vk::PipelineShaderStageCreateInfo stage({}, kStage, *module, pipeline.entryPoint.c_str(),
                                          pipeline.shader.workgroupSize ? nullptr
                                                                        : &specialization);
  vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo requiredSize;
  Target asked = target;
  asked.subgroupSize = pipeline.shader.subgroupSize.value_or(target.subgroupSize);
  requiredSize.requiredSubgroupSize = asked.subgroupSize;
  if (usesSubgroups(pipeline.shader.features)) {
    bool requiresSize =
        uint64_t{block[0]} * block[1] * block[2] <= subgroupSizes.mostThreadsAtRequiredSize;
    if (requiresSize)
      stage.pNext = &requiredSize;
    // The block's width must be a multiple of whatever size the driver may choose.
    if ((requiresSize || hasFixedSubgroupSize(target, pipeline.shader.spirvMinor)) &&
        hasFullSubgroups(asked, block[0]))
      stage.flags = vk::PipelineShaderStageCreateFlagBits::eRequireFullSubgroups;
  }
  pipeline.pipeline = device.createComputePipeline(nullptr, {{}, stage, *pipeline.layout});
}

} // namespace vksmith::runtime
