// Rewrites a SPIR-V module so that it sees other subgroups than the driver's own.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace vksmith::imitation {

/// Each of the driver's subgroups is cut into parts, and each part acts as a subgroup.
struct Packing {
  /// The driver's own subgroup size.
  uint32_t nativeSize;
  /// The threads in a part: a power of two, up to `nativeSize`.
  uint32_t launched;
  /// What SubgroupSize reads as.
  uint32_t reported;
  /// In a workgroup.
  uint32_t threads;
};

/// Empty if the module has a group instruction that is not imitated.
std::optional<std::vector<uint32_t>> repack(std::span<const uint32_t> spirv, Packing packing);

/// The operands of the module's LocalSize, or nothing.
std::vector<uint32_t> localSizeOf(std::span<const uint32_t> spirv);

} // namespace vksmith::imitation
