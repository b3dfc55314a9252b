#include "runtime/Vulkan.h"

#include <algorithm>
#include <charconv>

namespace vksmith::runtime {
namespace {

/// SPIR-V 1.6 lets the subgroup size vary, so it is offered only where there is one size.
bool takesSpirv16(const vk::raii::PhysicalDevice &physical) {
  return physical.getProperties().apiVersion >= VK_API_VERSION_1_3 &&
         !querySubgroupSizes(physical).varies;
}

DeviceKind kindOf(vk::PhysicalDeviceType type) {
  switch (type) {
  case vk::PhysicalDeviceType::eDiscreteGpu:
    return DeviceKind::Discrete;
  case vk::PhysicalDeviceType::eIntegratedGpu:
    return DeviceKind::Integrated;
  case vk::PhysicalDeviceType::eCpu:
    return DeviceKind::Cpu;
  default:
    return DeviceKind::Other;
  }
}

DeviceInfo describe(const vk::raii::PhysicalDevice &physical) {
  auto properties =
      physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                              vk::PhysicalDeviceVulkan12Properties>();
  const auto &core = properties.get<vk::PhysicalDeviceProperties2>().properties;
  const auto &v12 = properties.get<vk::PhysicalDeviceVulkan12Properties>();

  DeviceInfo info;
  info.name = core.deviceName.data();
  // Mesa's CPU driver reports itself as llvmpipe, but its Vulkan front goes by lavapipe.
  info.driver = v12.driverID == vk::DriverId::eMesaLlvmpipe ? "lavapipe" : v12.driverName.data();
  if (v12.driverInfo[0] != '\0')
    info.driver += std::string(" ") + v12.driverInfo.data();
  info.kind = kindOf(core.deviceType);
  // As RADV calls its device under RADV_FORCE_FAMILY.
  info.runsKernels = !info.name.starts_with("Null hardware");
  info.maxBuffers = core.limits.maxPerStageDescriptorStorageBuffers;

  Target &target = info.target;
  target.vulkanMinor = std::min(VK_API_VERSION_MINOR(core.apiVersion), 3U);
  target.spirvMinor = takesSpirv16(physical) ? 6 : 5;
  target.maxWorkgroupSize = core.limits.maxComputeWorkGroupSize;
  target.maxInvocations = core.limits.maxComputeWorkGroupInvocations;
  target.maxWorkgroupBytes = core.limits.maxComputeSharedMemorySize;
  target.subgroupSize = properties.get<vk::PhysicalDeviceVulkan11Properties>().subgroupSize;
  target.features = queryFeatures(physical);
  info.subgroups.requirableSizes = querySubgroupSizes(physical).requirable;
  if (target.has(Feature::CooperativeMatrix))
    info.subgroups.matrixShapes = queryMatrixShapes(physical);
  return info;
}

std::optional<uint32_t> findComputeQueue(const vk::raii::PhysicalDevice &physical) {
  std::vector<vk::QueueFamilyProperties> families = physical.getQueueFamilyProperties();
  for (uint32_t i = 0; i < families.size(); ++i)
    if (families[i].queueFlags & vk::QueueFlagBits::eCompute)
      return i;
  return std::nullopt;
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  auto lower = [](unsigned char c) { return std::tolower(c); };
  return !std::ranges::search(text, part, {}, lower, lower).empty();
}

} // namespace

Result<std::unique_ptr<Instance>> Instance::create() {
  std::string cause = "no driver offers Vulkan 1.2 with a compute queue";
  try {
    auto created = std::make_unique<Instance>();
    vk::ApplicationInfo application("vksmith", 0, nullptr, 0, VK_API_VERSION_1_3);
    created->instance = vk::raii::Instance(created->context, {{}, &application});
    for (vk::raii::PhysicalDevice &physical : created->instance.enumeratePhysicalDevices()) {
      std::optional<uint32_t> family = findComputeQueue(physical);
      if (!family || physical.getProperties().apiVersion < VK_API_VERSION_1_2)
        continue;
      created->infos.push_back(describe(physical));
      SubgroupSizes sizes = querySubgroupSizes(physical);
      created->adapters.push_back({std::move(physical), *family, sizes});
    }
    if (!created->adapters.empty())
      return created;
  } catch (const std::exception &error) {
    cause = error.what();
  }
  return Error{Error::Kind::NoDevice,
               "no Vulkan device found (" + cause +
                   "). Install a driver, such as Debian's mesa-vulkan-drivers, or check "
                   "VK_DRIVER_FILES"};
}

Result<std::vector<DeviceInfo>> listDevices() {
  auto instance = Instance::create();
  if (!instance)
    return instance.error();
  return (*instance)->infos;
}

Result<size_t> selectDevice(std::span<const DeviceInfo> devices, std::string_view selector) {
  if (selector.empty() && !devices.empty())
    return static_cast<size_t>(std::ranges::min_element(devices, {},
                                                        [](const DeviceInfo &device) {
                                                          return std::pair(!device.runsKernels,
                                                                           device.kind);
                                                        }) -
                               devices.begin());
  // Longer numbers are parts of names, such as 4090.
  constexpr size_t kMaxIndexDigits = 2;
  size_t index = 0;
  const char *begin = selector.data(), *end = begin + selector.size();
  bool isIndex =
      selector.size() <= kMaxIndexDigits && std::from_chars(begin, end, index).ptr == end;
  std::string offered;
  for (size_t i = 0; i < devices.size(); ++i) {
    std::string description = devices[i].name + ", " + devices[i].driver;
    if (isIndex ? i == index : containsIgnoringCase(description, selector))
      return i;
    offered += "\n  " + std::to_string(i) + ": " + description;
  }
  return Error{Error::Kind::NoDevice,
               "no Vulkan device matches '" + std::string(selector) + "'. There are:" + offered};
}

} // namespace vksmith::runtime
