#include "test/drivers/Reports.h"

#include <algorithm>

namespace vksmith::imitation {
namespace {

/// The required limits that a compute program meets.
void lowerLimits(VkPhysicalDeviceLimits &limits) {
  limits.maxComputeWorkGroupInvocations = 128;
  std::ranges::copy(std::initializer_list<uint32_t>{128, 128, 64}, limits.maxComputeWorkGroupSize);
  std::ranges::fill(limits.maxComputeWorkGroupCount, 65535);
  limits.maxComputeSharedMemorySize = 16384;
  limits.maxPushConstantsSize = 128;
  limits.maxPerStageDescriptorStorageBuffers = 4;
  limits.maxPerStageDescriptorUniformBuffers = 12;
  limits.maxDescriptorSetStorageBuffers = 24;
  limits.maxBoundDescriptorSets = 4;
  limits.maxStorageBufferRange = 1U << 27;
  limits.maxUniformBufferRange = 16384;
  limits.maxMemoryAllocationCount = 4096;
  limits.minStorageBufferOffsetAlignment = 256;
  limits.minUniformBufferOffsetAlignment = 256;
  limits.nonCoherentAtomSize = 256;
}

void dropFloatControls(VkPhysicalDeviceVulkan12Properties &p) {
  p.denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  p.roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  for (VkBool32 *control :
       {&p.shaderSignedZeroInfNanPreserveFloat16, &p.shaderSignedZeroInfNanPreserveFloat32,
        &p.shaderSignedZeroInfNanPreserveFloat64, &p.shaderDenormPreserveFloat16,
        &p.shaderDenormPreserveFloat32, &p.shaderDenormPreserveFloat64,
        &p.shaderDenormFlushToZeroFloat16, &p.shaderDenormFlushToZeroFloat32,
        &p.shaderDenormFlushToZeroFloat64, &p.shaderRoundingModeRTEFloat16,
        &p.shaderRoundingModeRTEFloat32, &p.shaderRoundingModeRTEFloat64,
        &p.shaderRoundingModeRTZFloat16, &p.shaderRoundingModeRTZFloat32,
        &p.shaderRoundingModeRTZFloat64})
    *control = VK_FALSE;
}

VkSubgroupFeatureFlags operationsOf(const Mode &mode) {
  return mode.isLeast ? VK_SUBGROUP_FEATURE_BASIC_BIT
                      : VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
                            VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
}

template <typename Properties>
void describeSizes(const Mode &mode, Properties *properties) {
  if (!properties)
    return;
  properties->minSubgroupSize = mode.minSize;
  properties->maxSubgroupSize = mode.maxSize;
  properties->maxComputeWorkgroupSubgroups = 512;
  properties->requiredSubgroupSizeStages = mode.takesRequiredSize ? VK_SHADER_STAGE_COMPUTE_BIT : 0;
}

} // namespace

void imitate(const Mode &mode, VkPhysicalDeviceProperties &properties) {
  properties.apiVersion = VK_MAKE_API_VERSION(0, 1, mode.vulkanMinor, 0);
  if (mode.isLeast)
    lowerLimits(properties.limits);
}

void imitate(const Mode &mode, VkPhysicalDeviceProperties2 &properties) {
  imitate(mode, properties.properties);
  if (auto *v11 = findIn<VkPhysicalDeviceVulkan11Properties>(
          &properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES)) {
    v11->subgroupSize = mode.subgroupSize;
    v11->subgroupSupportedOperations = operationsOf(mode);
  }
  if (auto *subgroups = findIn<VkPhysicalDeviceSubgroupProperties>(
          &properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES)) {
    subgroups->subgroupSize = mode.subgroupSize;
    subgroups->supportedOperations = operationsOf(mode);
  }
  describeSizes(
      mode, findIn<VkPhysicalDeviceSubgroupSizeControlProperties>(
                &properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES));
  describeSizes(mode, findIn<VkPhysicalDeviceVulkan13Properties>(
                          &properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES));
  if (auto *v12 = findIn<VkPhysicalDeviceVulkan12Properties>(
          &properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
      v12 && mode.isLeast)
    dropFloatControls(*v12);
}

void imitate(const Mode &mode, VkPhysicalDeviceFeatures &features) {
  if (mode.isLeast)
    features = {.robustBufferAccess = VK_TRUE};
}

void imitate(const Mode &mode, VkPhysicalDeviceFeatures2 &features) {
  imitate(mode, features.features);
  if (auto *control = findIn<VkPhysicalDeviceSubgroupSizeControlFeatures>(
          &features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES))
    control->subgroupSizeControl = control->computeFullSubgroups = mode.hasSizeControl();
  if (auto *flow = findIn<VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>(
          &features,
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR))
    flow->shaderSubgroupUniformControlFlow = mode.offersReconvergence;
  if (!mode.isLeast)
    return;
  if (auto *v11 = findIn<VkPhysicalDeviceVulkan11Features>(
          &features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES))
    *v11 = {.sType = v11->sType, .pNext = v11->pNext, .multiview = VK_TRUE};
  if (auto *v12 = findIn<VkPhysicalDeviceVulkan12Features>(
          &features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES))
    *v12 = {.sType = v12->sType,
            .pNext = v12->pNext,
            .imagelessFramebuffer = VK_TRUE,
            .uniformBufferStandardLayout = VK_TRUE,
            .shaderSubgroupExtendedTypes = VK_TRUE,
            .separateDepthStencilLayouts = VK_TRUE,
            .hostQueryReset = VK_TRUE,
            .timelineSemaphore = VK_TRUE,
            .subgroupBroadcastDynamicId = VK_TRUE};
}

std::vector<VkExtensionProperties> extensionsOf(const Mode &mode) {
  std::vector<VkExtensionProperties> extensions;
  if (mode.hasSizeControl())
    extensions.push_back({VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME, 2});
  if (mode.offersReconvergence)
    extensions.push_back({VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME, 1});
  return extensions;
}

} // namespace vksmith::imitation
