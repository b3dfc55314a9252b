// Asks Vulkan for the features of target/Features.def, and enables them.
#include "runtime/Vulkan.h"

#include <algorithm>
#include <map>

namespace vksmith::runtime {
namespace {

using SizeControl = vk::PhysicalDeviceSubgroupSizeControlFeatures;
using Reconvergence = vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR;
using FloatAtomics = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT;
using MoreFloatAtomics = vk::PhysicalDeviceShaderAtomicFloat2FeaturesEXT;
using DotProduct = vk::PhysicalDeviceShaderIntegerDotProductFeatures;
#ifdef VK_KHR_shader_float_controls2
using FloatControls2 = vk::PhysicalDeviceShaderFloatControls2FeaturesKHR;
using Matrices = vk::PhysicalDeviceCooperativeMatrixFeaturesKHR;
#define VKSMITH_NEWER_STRUCTURES , FloatControls2, Matrices
#else
#define VKSMITH_NEWER_STRUCTURES
#endif
using FeatureChain =
    vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                       vk::PhysicalDeviceVulkan12Features, SizeControl, Reconvergence, FloatAtomics,
                       MoreFloatAtomics, DotProduct VKSMITH_NEWER_STRUCTURES>;
using PropertyChain =
    vk::StructureChain<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                       vk::PhysicalDeviceVulkan12Properties>;
using Independence = vk::ShaderFloatControlsIndependence;

/// How Vulkan offers one feature.
struct Offer {
  Feature feature = {};
  /// All must be on, both when queried and when the device is created.
  std::vector<vk::Bool32 *> switches = {};
  /// What the properties say, for a feature that needs no enabling.
  bool isReported = true;
  /// Of a float control.
  Independence independence = Independence::eAll;
};

bool hasExtension(const vk::raii::PhysicalDevice &physical, std::string_view name) {
  return std::ranges::any_of(
      physical.enumerateDeviceExtensionProperties(),
      [&](const vk::ExtensionProperties &offered) { return name == offered.extensionName.data(); });
}

bool hasVulkan13(const vk::raii::PhysicalDevice &physical) {
  return physical.getProperties().apiVersion >= VK_API_VERSION_1_3;
}

/// A device's switches, all off at first. Only the structures that it knows are linked in.
struct Switches {
  explicit Switches(const vk::raii::PhysicalDevice &physical) {
    if (!hasVulkan13(physical)) {
      linkIfOffered<SizeControl>(physical, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
      linkIfOffered<DotProduct>(physical, VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME);
    }
    linkIfOffered<FloatAtomics>(physical, VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME);
    linkIfOffered<MoreFloatAtomics>(physical, VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME);
    linkIfOffered<Reconvergence>(physical,
                                 VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME);
#ifdef VK_KHR_shader_float_controls2
    linkIfOffered<FloatControls2>(physical, VK_KHR_SHADER_FLOAT_CONTROLS_2_EXTENSION_NAME);
    linkIfOffered<Matrices>(physical, VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME);
#endif
  }

  /// Turns on each switch that the device has.
  void query(const vk::raii::PhysicalDevice &physical) {
    physical.getDispatcher()->vkGetPhysicalDeviceFeatures2(
        *physical, &static_cast<VkPhysicalDeviceFeatures2 &>(chain.get()));
  }

  template <typename Structure>
  void linkIfOffered(const vk::raii::PhysicalDevice &physical, const char *extension) {
    if (hasExtension(physical, extension))
      extensions.push_back(extension);
    else
      chain.unlink<Structure>();
  }

  FeatureChain chain;
  /// Those that the linked structures need.
  std::vector<const char *> extensions;
};

/// The offers point into `features`.
std::vector<Offer> offersIn(FeatureChain &features, const PropertyChain &properties,
                            const SubgroupSizes &sizes) {
  // The words of the table's fourth column.
  using Operation = vk::SubgroupFeatureFlagBits;
  auto &v10 = features.get<vk::PhysicalDeviceFeatures2>().features;
  auto &v11 = features.get<vk::PhysicalDeviceVulkan11Features>();
  auto &v12 = features.get<vk::PhysicalDeviceVulkan12Features>();
  auto &sizeControl = features.get<SizeControl>();
  auto &reconvergence = features.get<Reconvergence>();
  auto &floatAtomics = features.get<FloatAtomics>();
  auto &moreFloatAtomics = features.get<MoreFloatAtomics>();
  auto &dotProduct = features.get<DotProduct>();
#ifdef VK_KHR_shader_float_controls2
  vk::Bool32 &floatControls2 = features.get<FloatControls2>().shaderFloatControls2;
  vk::Bool32 &cooperativeMatrix = features.get<Matrices>().cooperativeMatrix;
#else
  thread_local vk::Bool32 floatControls2 = 0, cooperativeMatrix = 0;
#endif
  const auto &p10 = properties.get<vk::PhysicalDeviceProperties2>().properties;
  const auto &p11 = properties.get<vk::PhysicalDeviceVulkan11Properties>();
  const auto &p12 = properties.get<vk::PhysicalDeviceVulkan12Properties>();
  bool holdsEveryBlockToOneSize =
      !sizes.varies || sizes.mostThreadsAtRequiredSize >= p10.limits.maxComputeWorkGroupInvocations;
  auto switches = [](auto &...each) { return Offer{.switches = {&each...}}; };
  auto subgroups = [&](Operation operation) {
    return Offer{.isReported = static_cast<bool>(p11.subgroupSupportedOperations & operation)};
  };
  auto property = [](vk::Bool32 value, Independence independence = Independence::eAll) {
    return Offer{.isReported = value != 0, .independence = independence};
  };

  std::vector<Offer> offers;
#define VKSMITH_FEATURE(enumerator, name, spirv, vulkan)                                           \
  offers.emplace_back(vulkan).feature = Feature::enumerator;
#include "target/Features.def"
  return offers;
}

/// Whether a module that sets one float control must set the other too.
bool areTied(const Offer &one, const Offer &other) {
  std::optional<FloatControlMode> a = spirvRequirementOf(one.feature).floatControl,
                                  b = spirvRequirementOf(other.feature).floatControl;
  if (!a || !b || a->executionMode != b->executionMode || one.independence == Independence::eAll)
    return false;
  return one.independence == Independence::eNone || (a->width != 32 && b->width != 32);
}

} // namespace

SubgroupSizes querySubgroupSizes(const vk::raii::PhysicalDevice &physical) {
  Switches queried(physical);
  queried.query(physical);
  if (!queried.chain.get<SizeControl>().subgroupSizeControl)
    return {};
  auto properties =
      physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                              vk::PhysicalDeviceSubgroupSizeControlProperties>();
  const auto &control = properties.get<vk::PhysicalDeviceSubgroupSizeControlProperties>();
  SubgroupSizes sizes{.varies = control.minSubgroupSize != control.maxSubgroupSize};
  if (!(control.requiredSubgroupSizeStages & vk::ShaderStageFlagBits::eCompute))
    return sizes;
  sizes.mostThreadsAtRequiredSize =
      uint64_t{control.maxComputeWorkgroupSubgroups} *
      properties.get<vk::PhysicalDeviceVulkan11Properties>().subgroupSize;
  sizes.requirable = 2 * control.maxSubgroupSize - control.minSubgroupSize;
  return sizes;
}

std::vector<MatrixShape>
queryMatrixShapes([[maybe_unused]] const vk::raii::PhysicalDevice &physical) {
  std::vector<MatrixShape> shapes;
#ifdef VK_KHR_shader_float_controls2
  using Component = vk::ComponentTypeKHR;
  static const std::map<Component, ElementType> kTypes = {
      {Component::eFloat16, ElementType::F16}, {Component::eFloat32, ElementType::F32},
      {Component::eFloat64, ElementType::F64}, {Component::eSint8, ElementType::I8},
      {Component::eUint8, ElementType::I8},    {Component::eSint32, ElementType::I32},
      {Component::eUint32, ElementType::I32}};
  for (const auto &each : physical.getCooperativeMatrixPropertiesKHR()) {
    bool isSigned = each.AType == Component::eSint8;
    if (each.scope == vk::ScopeKHR::eSubgroup && !each.saturatingAccumulation &&
        each.AType == each.BType && each.CType == each.ResultType && kTypes.contains(each.AType) &&
        kTypes.contains(each.CType) && isSigned == (each.CType == Component::eSint32))
      shapes.push_back({each.MSize, each.NSize, each.KSize, kTypes.at(each.AType),
                        kTypes.at(each.CType), isSigned});
  }
#endif
  return shapes;
}

FeatureSet queryFeatures(const vk::raii::PhysicalDevice &physical) {
  Switches queried(physical);
  queried.query(physical);
  std::vector<Offer> offers = offersIn(
      queried.chain,
      physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                              vk::PhysicalDeviceVulkan12Properties>(),
      querySubgroupSizes(physical));
  FeatureSet features;
  for (const Offer &offer : offers) {
    auto isOn = [](const vk::Bool32 *value) { return *value != 0; };
    auto holdsItBack = [&](const Offer &other) {
      return !other.isReported && areTied(offer, other);
    };
    features.set(offer.feature, offer.isReported && std::ranges::all_of(offer.switches, isOn) &&
                                    std::ranges::none_of(offers, holdsItBack));
  }
  return features;
}

vk::raii::Device createLogicalDevice(const Adapter &adapter, FeatureSet features) {
  Switches enabled(adapter.physical);
  enabled.chain.get<SizeControl>().subgroupSizeControl =
      adapter.subgroupSizes.mostThreadsAtRequiredSize != 0;
  for (const Offer &offer : offersIn(enabled.chain, PropertyChain(), {}))
    for (vk::Bool32 *isEnabled : offer.switches)
      *isEnabled = features.has(offer.feature);
  float priority = 1;
  vk::DeviceQueueCreateInfo queue({}, adapter.queueFamily, 1, &priority);
  vk::DeviceCreateInfo info({}, queue, {}, enabled.extensions);
  info.pNext = &enabled.chain.get();
  return {adapter.physical, info};
}

} // namespace vksmith::runtime
