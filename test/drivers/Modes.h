// The drivers that the layer imitates. docs/subgroups.md describes them.
#pragma once

#include <cstdint>
#include <string_view>

namespace vksmith::imitation {

/// Of lavapipe, with 256-bit vectors.
inline constexpr uint32_t kNativeSize = 8;

struct Mode {
  std::string_view name;
  uint32_t vulkanMinor;
  uint32_t subgroupSize;
  /// The lanes that hold a thread, unless full subgroups are promised.
  uint32_t launched;
  /// Both are 0 for a driver without subgroup size control.
  uint32_t minSize = 0, maxSize = 0;
  bool takesRequiredSize = false;
  bool offersReconvergence = false;
  /// It has only the limits and features that Vulkan 1.2 demands.
  bool isLeast = false;

  bool hasSizeControl() const { return maxSize != 0; }
};

// A driver with size control must be able to fill its subgroups, so none of those reports more
// lanes than lavapipe has.
// clang-format off
inline constexpr Mode kModes[] = {
    {.name = "partial", .vulkanMinor = 2, .subgroupSize = 32, .launched = 8},
    {.name = "partial-unless-asked", .vulkanMinor = 2, .subgroupSize = 8, .launched = 2,
     .minSize = 8, .maxSize = 8, .takesRequiredSize = true, .offersReconvergence = true},
    {.name = "varying", .vulkanMinor = 3, .subgroupSize = 4, .launched = 2,
     .minSize = 2, .maxSize = 8, .takesRequiredSize = true},
    {.name = "varying-always", .vulkanMinor = 3, .subgroupSize = 4, .launched = 2,
     .minSize = 2, .maxSize = 8},
    {.name = "least", .vulkanMinor = 2, .subgroupSize = 1, .launched = 1, .isLeast = true},
};
// clang-format on

} // namespace vksmith::imitation
