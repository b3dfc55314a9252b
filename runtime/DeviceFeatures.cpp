// Asks Vulkan for the features of target/Features.def, and enables them.
#include "runtime/Vulkan.h"

#include <algorithm>

namespace vksmith::runtime {
namespace {

using FeatureChain =
    vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                       vk::PhysicalDeviceVulkan12Features>;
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

/// The offers point into `features`.
std::vector<Offer> offersIn(FeatureChain &features, const PropertyChain &properties) {
  // The words of the table's fourth column.
  using Operation = vk::SubgroupFeatureFlagBits;
  auto &v10 = features.get<vk::PhysicalDeviceFeatures2>().features;
  auto &v11 = features.get<vk::PhysicalDeviceVulkan11Features>();
  auto &v12 = features.get<vk::PhysicalDeviceVulkan12Features>();
  const auto &p11 = properties.get<vk::PhysicalDeviceVulkan11Properties>();
  const auto &p12 = properties.get<vk::PhysicalDeviceVulkan12Properties>();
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

FeatureSet queryFeatures(const vk::raii::PhysicalDevice &physical) {
  FeatureChain queried =
      physical.getFeatures2<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                            vk::PhysicalDeviceVulkan12Features>();
  std::vector<Offer> offers = offersIn(
      queried,
      physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                              vk::PhysicalDeviceVulkan12Properties>());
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
  FeatureChain enabled;
  for (const Offer &offer : offersIn(enabled, PropertyChain()))
    for (vk::Bool32 *isEnabled : offer.switches)
      *isEnabled = features.has(offer.feature);
  float priority = 1;
  vk::DeviceQueueCreateInfo queue({}, adapter.queueFamily, 1, &priority);
  vk::DeviceCreateInfo info({}, queue);
  info.pNext = &enabled.get();
  return {adapter.physical, info};
}

} // namespace vksmith::runtime
