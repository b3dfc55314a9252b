// What a device offers, as plain data that the compiler and the runtime both read.
#pragma once

#include "target/Feature.h"

#include <vector>

namespace vksmith {

using Dim3 = std::array<uint32_t, 3>;

/// The defaults describe a typical desktop GPU, for work that has no device at hand.
struct Target {
  /// A module that asks for reconvergence would run on none of the CPU drivers.
  FeatureSet features = FeatureSet::all().without({Feature::SubgroupReconvergence});
  uint32_t spirvMinor = 5;  ///< SPIR-V 1.x
  uint32_t vulkanMinor = 3; ///< Vulkan 1.x
  uint32_t subgroupSize = 32;
  Dim3 maxWorkgroupSize = {1024, 1024, 64};
  uint32_t maxInvocations = 1024;
  uint32_t maxWorkgroupBytes = 49152;

  bool has(Feature feature) const { return features.has(feature); }
  bool operator==(const Target &) const = default;

  /// A lossless form, which lowered programs store: the first 32 features, the other fields in
  /// order, then any further words of features.
  std::vector<uint32_t> toWords() const;
  /// Empty if there are too few words or too many.
  static std::optional<Target> fromWords(std::span<const uint32_t> words);
};

} // namespace vksmith
