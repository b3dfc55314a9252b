// What a device offers, as plain data that the compiler and the runtime both read.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace vksmith {

/// Per-width features run 16, 32, 64, which `featureForWidth` relies on.
enum class Feature : uint8_t {
  Int8,
  Int16,
  Int64,
  Float16,
  Float64,
  Storage8,
  Storage16,
  Int64Atomics,
  VariablePointers,
  SubgroupBasic,
  SubgroupVote,
  SubgroupArithmetic,
  SubgroupBallot,
  SubgroupShuffle,
  SubgroupShuffleRelative,
  SubgroupClustered,
  SubgroupExtendedTypes,
  PreserveSpecials16,
  PreserveSpecials32,
  PreserveSpecials64,
  RoundToNearest16,
  RoundToNearest32,
  RoundToNearest64,
  PreserveDenormals16,
  PreserveDenormals32,
  PreserveDenormals64,
};

inline constexpr auto kFeatureNames = std::to_array<std::string_view>({"int8",
                                                                       "int16",
                                                                       "int64",
                                                                       "float16",
                                                                       "float64",
                                                                       "storage8",
                                                                       "storage16",
                                                                       "int64-atomics",
                                                                       "variable-pointers",
                                                                       "subgroup-basic",
                                                                       "subgroup-vote",
                                                                       "subgroup-arithmetic",
                                                                       "subgroup-ballot",
                                                                       "subgroup-shuffle",
                                                                       "subgroup-shuffle-relative",
                                                                       "subgroup-clustered",
                                                                       "subgroup-extended-types",
                                                                       "specials16",
                                                                       "specials32",
                                                                       "specials64",
                                                                       "nearest16",
                                                                       "nearest32",
                                                                       "nearest64",
                                                                       "denormals16",
                                                                       "denormals32",
                                                                       "denormals64"});

constexpr std::string_view nameOf(Feature feature) {
  return kFeatureNames[static_cast<size_t>(feature)];
}

constexpr std::optional<Feature> featureNamed(std::string_view name) {
  for (size_t i = 0; i < kFeatureNames.size(); ++i)
    if (kFeatureNames[i] == name)
      return static_cast<Feature>(i);
  return std::nullopt;
}

/// The sibling of a 16-bit float feature for `width` bits.
constexpr Feature featureForWidth(Feature feature16, unsigned width) {
  return static_cast<Feature>(static_cast<unsigned>(feature16) + width / 32);
}

class FeatureSet {
public:
  constexpr FeatureSet() = default;
  constexpr FeatureSet(std::initializer_list<Feature> features) {
    for (Feature feature : features)
      set(feature);
  }
  static constexpr FeatureSet fromBits(uint32_t bits) {
    FeatureSet features;
    features.mask = bits & ((1U << kFeatureNames.size()) - 1);
    return features;
  }
  static constexpr FeatureSet all() { return fromBits(~0U); }

  constexpr bool has(Feature feature) const { return (mask & bit(feature)) != 0; }
  constexpr void set(Feature feature, bool present = true) {
    mask = present ? mask | bit(feature) : mask & ~bit(feature);
  }
  constexpr FeatureSet without(FeatureSet other) const { return fromBits(mask & ~other.mask); }
  constexpr uint32_t bits() const { return mask; }

  template <typename Visit>
  void forEach(Visit visit) const {
    for (size_t i = 0; i < kFeatureNames.size(); ++i)
      if (has(static_cast<Feature>(i)))
        visit(static_cast<Feature>(i));
  }

private:
  static constexpr uint32_t bit(Feature feature) { return 1U << static_cast<unsigned>(feature); }
  uint32_t mask = 0;
};

using Dim3 = std::array<uint32_t, 3>;

/// The defaults describe a typical desktop GPU, for work that has no device at hand.
struct Target {
  FeatureSet features = FeatureSet::all();
  uint32_t spirvMinor = 5;  ///< SPIR-V 1.x
  uint32_t vulkanMinor = 3; ///< Vulkan 1.x
  uint32_t subgroupSize = 32;
  Dim3 maxWorkgroupSize = {1024, 1024, 64};
  uint32_t maxInvocations = 1024;
  uint32_t maxWorkgroupBytes = 49152;

  bool has(Feature feature) const { return features.has(feature); }
};

} // namespace vksmith
