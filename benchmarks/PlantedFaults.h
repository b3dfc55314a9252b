// Faults that a compiler, a driver or a runtime might have, to see how soon a campaign finds them.
#pragma once

#include "runtime/Device.h"

#include <functional>

namespace vksmith::benchmarks {

/// A launch with its own copy of what a fault may change.
struct FaultyLaunch {
  runtime::Launch launch;
  std::vector<uint32_t> spirv;
  std::vector<std::byte> pushConstants;
  /// Runs once the device is done.
  std::function<void(runtime::LaunchReport &)> afterwards = {};
};

struct PlantedFault {
  std::string name;
  /// Returns whether the launch had a place for it.
  std::function<bool(FaultyLaunch &)> plant;
};

std::vector<PlantedFault> spirvFaults();
std::vector<PlantedFault> runtimeFaults();

} // namespace vksmith::benchmarks
