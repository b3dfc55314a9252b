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

  /// Sets `isPlanted` before the device gets the launch, which may end the process.
  runtime::Result<runtime::LaunchReport>
  launch(runtime::Device &device, const runtime::Launch &launch, bool &isPlanted) const;
};

std::vector<PlantedFault> spirvFaults();
std::vector<PlantedFault> peepholeFaults();
std::vector<PlantedFault> runtimeFaults();
std::vector<PlantedFault> allFaults();

/// Names the fault that a worker plants, so that it shows in reductions too.
inline constexpr char kFaultVariable[] = "VKSMITH_PLANTED_FAULT";

} // namespace vksmith::benchmarks
