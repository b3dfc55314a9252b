// The optional features of a device, and how a SPIR-V module asks for each. See Features.def.
#pragma once

#include "target/EnumSet.h"

#include <optional>
#include <string_view>

namespace vksmith {

enum class Feature : uint16_t {
#define VKSMITH_FEATURE(enumerator, name, spirv, vulkan) enumerator,
#include "target/Features.def"
};

/// By `Feature`, as `--without` takes them.
inline constexpr auto kFeatureNames = std::to_array<std::string_view>({
#define VKSMITH_FEATURE(enumerator, name, spirv, vulkan) name,
#include "target/Features.def"
});

using FeatureSet = EnumSet<Feature, kFeatureNames.size()>;

constexpr std::string_view nameOf(Feature feature) {
  return kFeatureNames[static_cast<size_t>(feature)];
}

constexpr std::optional<Feature> featureNamed(std::string_view name) {
  for (size_t i = 0; i < kFeatureNames.size(); ++i)
    if (kFeatureNames[i] == name)
      return static_cast<Feature>(i);
  return std::nullopt;
}

/// No `spirv.target_env` that vksmith writes for a program names it.
constexpr bool isNamedOnlyWhereUsed(Feature feature) { return feature >= Feature::SubgroupQuad; }

/// As the specification spells and numbers it. Installed SPIR-V headers may be too old to know it.
struct SpirvCapability {
  std::string_view name;
  uint32_t number;
};

/// The operands of the OpExecutionMode that asks for a float control.
struct FloatControlMode {
  uint32_t executionMode;
  uint32_t width;
  bool operator==(const FloatControlMode &) const = default;
};

struct SpirvRequirement {
  /// Empty if a module uses the feature without saying so. A float control shares its capability
  /// with the other widths.
  std::optional<SpirvCapability> capability = std::nullopt;
  /// A weaker one, for which the runtime needs the whole feature too.
  std::optional<SpirvCapability> impliedCapability = std::nullopt;
  /// The SPIR-V 1.x that has it built in, and any extension that brings it to earlier ones.
  uint32_t coreMinor = 0;
  std::string_view extension = {};
  std::optional<FloatControlMode> floatControl = std::nullopt;

  constexpr SpirvRequirement since(uint32_t minor, std::string_view earlierBy = {}) const {
    return {capability, impliedCapability, minor, earlierBy, floatControl};
  }
  /// No version has it built in.
  constexpr SpirvRequirement onlyBy(std::string_view name) const { return since(UINT32_MAX, name); }
  constexpr SpirvRequirement implying(std::string_view name, uint32_t number) const {
    return {capability, SpirvCapability{name, number}, coreMinor, extension, floatControl};
  }
};

/// The third column of Features.def.
namespace spirv_column {

constexpr SpirvRequirement noCapability() { return {}; }
constexpr SpirvRequirement capability(std::string_view name, uint32_t number) {
  return {SpirvCapability{name, number}};
}
constexpr SpirvRequirement extension(std::string_view name) { return noCapability().onlyBy(name); }
constexpr SpirvRequirement floatControl(SpirvCapability capability, FloatControlMode mode) {
  return {capability, std::nullopt, 4, "SPV_KHR_float_controls", mode};
}
constexpr SpirvRequirement signedZeroInfNanPreserve(uint32_t width) {
  return floatControl({"SignedZeroInfNanPreserve", 4466}, {4461, width});
}
constexpr SpirvRequirement roundingModeRte(uint32_t width) {
  return floatControl({"RoundingModeRTE", 4467}, {4462, width});
}
constexpr SpirvRequirement denormPreserve(uint32_t width) {
  return floatControl({"DenormPreserve", 4464}, {4459, width});
}

inline constexpr SpirvRequirement kRows[] = {
#define VKSMITH_FEATURE(enumerator, name, spirv, vulkan) spirv,
#include "target/Features.def"
};

} // namespace spirv_column

constexpr const SpirvRequirement &spirvRequirementOf(Feature feature) {
  return spirv_column::kRows[static_cast<size_t>(feature)];
}

} // namespace vksmith
