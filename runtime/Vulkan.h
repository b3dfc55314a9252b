// The runtime's private door to Vulkan-Hpp, whose exceptions must not leave the library.
#pragma once

#include "runtime/DeviceInfo.h"

#include <vulkan/vulkan_raii.hpp>

namespace vksmith::runtime {

/// Runs `action`, which returns a Result or a MaybeError, turning Vulkan failures into Errors.
template <typename Action>
auto catchVulkan(Action action) -> decltype(action()) {
  try {
    return action();
  } catch (const vk::DeviceLostError &error) {
    return Error{Error::Kind::DeviceLost, error.what()};
  } catch (const vk::OutOfDeviceMemoryError &error) {
    return Error{Error::Kind::Unsupported, std::string("out of device memory: ") + error.what()};
  } catch (const std::exception &error) {
    return Error{Error::Kind::Driver, error.what()};
  }
}

inline vk::DescriptorType descriptorType(bool isUniform) {
  return isUniform ? vk::DescriptorType::eUniformBuffer : vk::DescriptorType::eStorageBuffer;
}

inline size_t offsetAlignment(const vk::PhysicalDeviceLimits &limits, bool hasUniform) {
  return std::max(limits.minStorageBufferOffsetAlignment,
                  hasUniform ? limits.minUniformBufferOffsetAlignment : 1);
}

/// What VK_EXT_subgroup_size_control or Vulkan 1.3 says. The defaults are a device's without it.
struct SubgroupSizes {
  bool varies = false;
  /// The largest block whose pipeline may require the usual size. 0 if none may.
  uint64_t mostThreadsAtRequiredSize = 0;
  /// As SubgroupOffers has them.
  uint32_t requirable = 0;
};

struct Adapter {
  vk::raii::PhysicalDevice physical;
  uint32_t queueFamily;
  SubgroupSizes subgroupSizes;
};

/// A Vulkan instance and its usable devices. `adapters` and `infos` run in step.
struct Instance {
  static Result<std::unique_ptr<Instance>> create();

  vk::raii::Context context;
  vk::raii::Instance instance = nullptr;
  std::vector<Adapter> adapters;
  std::vector<DeviceInfo> infos;
};

SubgroupSizes querySubgroupSizes(const vk::raii::PhysicalDevice &physical);
/// Of a device that has the feature.
std::vector<MatrixShape> queryMatrixShapes(const vk::raii::PhysicalDevice &physical);
FeatureSet queryFeatures(const vk::raii::PhysicalDevice &physical);

/// Creates a device with one compute queue and all of `features` enabled.
vk::raii::Device createLogicalDevice(const Adapter &adapter, FeatureSet features);

} // namespace vksmith::runtime
