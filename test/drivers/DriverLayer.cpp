// A Vulkan layer that makes lavapipe act as a legal but unusual driver. test/Inputs/with-driver
// describes its use.
#include "test/drivers/Packing.h"
#include "test/drivers/Reports.h"

#include <vulkan/vk_layer.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

namespace vksmith::imitation {
namespace {

// A worker has one instance and one device, and builds one pipeline at a time.
PFN_vkGetInstanceProcAddr nextOfInstance;
PFN_vkGetDeviceProcAddr nextOfDevice;
VkInstance theInstance;
std::map<VkShaderModule, std::vector<uint32_t>> codeOfModule;

PFN_vkGetPhysicalDeviceProperties nextProperties;
PFN_vkGetPhysicalDeviceProperties2 nextProperties2;
PFN_vkGetPhysicalDeviceFeatures nextFeatures;
PFN_vkGetPhysicalDeviceFeatures2 nextFeatures2;
PFN_vkCreateShaderModule nextCreateModule;
PFN_vkDestroyShaderModule nextDestroyModule;
PFN_vkCreateComputePipelines nextCreatePipelines;
PFN_vkUpdateDescriptorSets nextUpdateSets;

/// Ends the process, which a check reports as the driver's crash.
void require(bool holds, const char *rule) {
  if (holds)
    return;
  std::fprintf(stderr, "with-driver: %s\n", rule);
  std::abort();
}

const Mode &mode() {
  const char *name = std::getenv("IMITATED_DRIVER");
  const Mode *found = std::ranges::find(kModes, std::string_view(name ? name : ""), &Mode::name);
  require(found != std::end(kModes), "the mode must be one of test/drivers/Modes.h");
  return *found;
}

template <auto &Next, typename Answer>
void report(VkPhysicalDevice physical, Answer *answer) {
  Next(physical, answer);
  imitate(mode(), *answer);
}

VkResult listExtensions(VkPhysicalDevice, const char *layer, uint32_t *count,
                        VkExtensionProperties *listed) {
  std::vector<VkExtensionProperties> offered;
  if (!layer)
    offered = extensionsOf(mode());
  *count = listed ? std::min<uint32_t>(*count, offered.size()) : offered.size();
  if (listed)
    std::copy_n(offered.begin(), *count, listed);
  return *count < offered.size() ? VK_INCOMPLETE : VK_SUCCESS;
}

VkResult createModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                      const VkAllocationCallbacks *allocator, VkShaderModule *module) {
  VkResult result = nextCreateModule(device, info, allocator, module);
  size_t wordCount = info->codeSize / sizeof(uint32_t);
  if (result == VK_SUCCESS)
    codeOfModule[*module].assign(info->pCode, info->pCode + wordCount);
  return result;
}

void destroyModule(VkDevice device, VkShaderModule module, const VkAllocationCallbacks *allocator) {
  codeOfModule.erase(module);
  nextDestroyModule(device, module, allocator);
}

/// vksmith specializes nothing but the block's size.
std::array<uint32_t, 3> blockOf(const VkPipelineShaderStageCreateInfo &stage) {
  std::array<uint32_t, 3> block = {1, 1, 1};
  std::ranges::copy(localSizeOf(codeOfModule.at(stage.module)), block.begin());
  if (const VkSpecializationInfo *constants = stage.pSpecializationInfo)
    std::memcpy(block.data(), constants->pData, std::min(constants->dataSize, sizeof block));
  return block;
}

/// Promises no more than the specification makes it.
Packing packingFor(const VkPipelineShaderStageCreateInfo &stage) {
  constexpr uint32_t kSpirv16 = 0x10600;
  const Mode &driver = mode();
  const auto *required = findIn<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
      stage.pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
  bool asksForFull = stage.flags & VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  bool isSpirv16 = codeOfModule.at(stage.module)[1] >= kSpirv16;
  auto [x, y, z] = blockOf(stage);
  require(!required || driver.takesRequiredSize, "no subgroup size may be required");
  require(!asksForFull || driver.hasSizeControl(), "full subgroups may not be required");
  require(!isSpirv16 || driver.vulkanMinor >= 3, "SPIR-V 1.6 needs Vulkan 1.3");
  require(!driver.isLeast || x * y * z <= 128, "a block may have 128 threads");

  uint32_t size = required ? required->requiredSubgroupSize : driver.subgroupSize;
  // Any size but the reported one, and the same each time that the kernel comes.
  if (isSpirv16 && !required)
    size = codeOfModule.at(stage.module).size() % 2 ? driver.minSize : driver.maxSize;
  require(!asksForFull || x % size == 0, "full subgroups need a block of whole ones");
  bool isFull = (asksForFull || isSpirv16) && x % size == 0;
  return {kNativeSize, isFull ? size : std::min(driver.launched, size), size, x * y * z};
}

VkResult createPipelines(VkDevice device, VkPipelineCache cache, uint32_t infoCount,
                         const VkComputePipelineCreateInfo *infos,
                         const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
  require(infoCount == 1, "the layer builds one pipeline at a time");
  VkComputePipelineCreateInfo info = *infos;
  Packing packing = packingFor(info.stage);
  std::vector<uint32_t> code =
      repack(codeOfModule.at(info.stage.module), packing).value_or(std::vector<uint32_t>());
  require(!code.empty(), "the layer imitates only arithmetic on scalars and plain shuffles");
  VkShaderModuleCreateInfo moduleInfo = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = code.size() * sizeof(uint32_t),
                                         .pCode = code.data()};
  if (VkResult result = nextCreateModule(device, &moduleInfo, allocator, &info.stage.module))
    return result;
  info.stage.pNext = nullptr;
  info.stage.flags = 0;
  VkResult result = nextCreatePipelines(device, cache, 1, &info, allocator, pipelines);
  nextDestroyModule(device, info.stage.module, allocator);
  return result;
}

void updateSets(VkDevice device, uint32_t writeCount, const VkWriteDescriptorSet *writes,
                uint32_t copyCount, const VkCopyDescriptorSet *copies) {
  if (mode().isLeast) {
    uint32_t storageBuffers = 0;
    for (const VkWriteDescriptorSet &write : std::span(writes, writeCount)) {
      require(write.pBufferInfo->offset % 256 == 0, "a buffer's offset is a multiple of 256");
      storageBuffers += write.descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
    require(storageBuffers <= 4, "a kernel may have 4 storage buffers");
  }
  nextUpdateSets(device, writeCount, writes, copyCount, copies);
}

/// Takes this layer's link off the loader's chain.
template <typename Info>
auto takeLink(const void *chain, VkStructureType type) {
  Info *info = findIn<Info>(chain, type);
  while (info->function != VK_LAYER_LINK_INFO)
    info = findIn<Info>(info->pNext, type);
  auto *link = info->u.pLayerInfo;
  info->u.pLayerInfo = link->pNext;
  return link;
}

template <typename Function>
void assign(Function &function, PFN_vkVoidFunction found) {
  function = reinterpret_cast<Function>(found);
}

VkResult createInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                        VkInstance *instance) {
  nextOfInstance = takeLink<VkLayerInstanceCreateInfo>(
                       info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                       ->pfnNextGetInstanceProcAddr;
  auto next = reinterpret_cast<PFN_vkCreateInstance>(nextOfInstance(nullptr, "vkCreateInstance"));
  if (VkResult result = next(info, allocator, instance))
    return result;
  theInstance = *instance;
  assign(nextProperties, nextOfInstance(theInstance, "vkGetPhysicalDeviceProperties"));
  assign(nextProperties2, nextOfInstance(theInstance, "vkGetPhysicalDeviceProperties2"));
  assign(nextFeatures, nextOfInstance(theInstance, "vkGetPhysicalDeviceFeatures"));
  assign(nextFeatures2, nextOfInstance(theInstance, "vkGetPhysicalDeviceFeatures2"));
  return VK_SUCCESS;
}

uint32_t nativeSizeOf(VkPhysicalDevice physical) {
  VkPhysicalDeviceSubgroupProperties subgroups = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                            .pNext = &subgroups};
  nextProperties2(physical, &properties);
  return subgroups.subgroupSize;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                      const VkAllocationCallbacks *allocator, VkDevice *device) {
  require(nativeSizeOf(physical) == kNativeSize, "the real driver must have subgroups of 8");
  nextOfDevice =
      takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  // The layer stands in for all the extensions that it offers.
  VkDeviceCreateInfo native = *info;
  native.enabledExtensionCount = 0;
  if (auto *flow = findIn<VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>(
          info->pNext,
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR))
    flow->shaderSubgroupUniformControlFlow = VK_FALSE;
  auto next = reinterpret_cast<PFN_vkCreateDevice>(nextOfInstance(theInstance, "vkCreateDevice"));
  if (VkResult result = next(physical, &native, allocator, device))
    return result;
  assign(nextCreateModule, nextOfDevice(*device, "vkCreateShaderModule"));
  assign(nextDestroyModule, nextOfDevice(*device, "vkDestroyShaderModule"));
  assign(nextCreatePipelines, nextOfDevice(*device, "vkCreateComputePipelines"));
  assign(nextUpdateSets, nextOfDevice(*device, "vkUpdateDescriptorSets"));
  return VK_SUCCESS;
}

template <typename Function>
PFN_vkVoidFunction erased(Function *function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

PFN_vkVoidFunction functionOfDevice(VkDevice device, const char *name) {
  static const std::map<std::string_view, PFN_vkVoidFunction> kOwn = {
      {"vkGetDeviceProcAddr", erased(functionOfDevice)},
      {"vkCreateShaderModule", erased(createModule)},
      {"vkDestroyShaderModule", erased(destroyModule)},
      {"vkCreateComputePipelines", erased(createPipelines)},
      {"vkUpdateDescriptorSets", erased(updateSets)}};
  return kOwn.contains(name) ? kOwn.at(name) : nextOfDevice(device, name);
}

PFN_vkVoidFunction functionOfInstance(VkInstance instance, const char *name) {
  static const std::map<std::string_view, PFN_vkVoidFunction> kOwn = {
      {"vkGetInstanceProcAddr", erased(functionOfInstance)},
      {"vkCreateInstance", erased(createInstance)},
      {"vkCreateDevice", erased(createDevice)},
      {"vkEnumerateDeviceExtensionProperties", erased(listExtensions)},
      {"vkGetPhysicalDeviceProperties", erased(report<nextProperties, VkPhysicalDeviceProperties>)},
      {"vkGetPhysicalDeviceProperties2",
       erased(report<nextProperties2, VkPhysicalDeviceProperties2>)},
      {"vkGetPhysicalDeviceFeatures", erased(report<nextFeatures, VkPhysicalDeviceFeatures>)},
      {"vkGetPhysicalDeviceFeatures2", erased(report<nextFeatures2, VkPhysicalDeviceFeatures2>)}};
  if (kOwn.contains(name))
    return kOwn.at(name);
  return nextOfInstance ? nextOfInstance(instance, name) : nullptr;
}

} // namespace
} // namespace vksmith::imitation

extern "C" [[gnu::visibility("default")]] VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *interface) {
  interface->loaderLayerInterfaceVersion = 2;
  interface->pfnGetInstanceProcAddr = vksmith::imitation::functionOfInstance;
  interface->pfnGetDeviceProcAddr = vksmith::imitation::functionOfDevice;
  interface->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
