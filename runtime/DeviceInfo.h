// Finding and describing Vulkan devices.
#pragma once

#include "runtime/Result.h"
#include "target/Matrices.h"

#include <span>
#include <vector>

namespace vksmith::runtime {

/// In order of preference.
enum class DeviceKind : uint8_t { Discrete, Integrated, Other, Cpu };

struct DeviceInfo {
  std::string name;
  std::string driver; ///< Name and version, such as "llvmpipe Mesa 22.3.6 (LLVM 15.0.6)".
  DeviceKind kind = DeviceKind::Other;
  Target target;
  /// The storage buffers that one kernel may have.
  uint32_t maxBuffers = UINT32_MAX;
  /// False for a driver that compiles for hardware which is not there.
  bool runsKernels = true;
  SubgroupOffers subgroups = {};
};

/// The devices that the loader offers and that have Vulkan 1.2 and a compute queue.
Result<std::vector<DeviceInfo>> listDevices();

/// `selector` is an index, or a part of a device's or a driver's name in any letter case.
/// An empty one takes the first device of the most preferred kind.
Result<size_t> selectDevice(std::span<const DeviceInfo> devices, std::string_view selector);

} // namespace vksmith::runtime
