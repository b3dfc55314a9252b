// Compute pipelines, kept for the modules launched most recently.
#pragma once

#include "runtime/Device.h"
#include "runtime/Reflection.h"
#include "runtime/Vulkan.h"

#include <list>

namespace vksmith::runtime {

struct Pipeline {
  std::vector<uint32_t> spirv;
  std::string entryPoint;
  ShaderInfo shader;
  std::array<uint64_t, 3> block = {};
  std::vector<vk::raii::DescriptorSetLayout> ownedSetLayouts;
  std::vector<vk::DescriptorSetLayout> setLayouts;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::Pipeline pipeline = nullptr;
};

/// Refuses, naming the Vulkan limit, if `value` passes it.
MaybeError checkLimit(const char *what, uint64_t value, const char *limitName, uint64_t limit);

class PipelineCache {
public:
  PipelineCache(const vk::raii::Device &device, const Target &target,
                const vk::PhysicalDeviceLimits &limits, SubgroupSizes subgroupSizes)
      : device(device), target(target), limits(limits), subgroupSizes(subgroupSizes) {}

  /// A batch holds the pointer, so that eviction cannot destroy a pipeline still in use.
  Result<std::shared_ptr<Pipeline>> get(const Launch &launch);

private:
  MaybeError checkFitsDevice(const Pipeline &pipeline) const;
  void build(Pipeline &pipeline) const;

  const vk::raii::Device &device;
  const Target &target;
  const vk::PhysicalDeviceLimits &limits;
  SubgroupSizes subgroupSizes;
  std::list<std::shared_ptr<Pipeline>> mostRecentFirst;
};

} // namespace vksmith::runtime
