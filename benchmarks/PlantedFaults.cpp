#include "benchmarks/PlantedFaults.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::benchmarks {

std::vector<PlantedFault> allFaults() {
  std::vector<PlantedFault> faults = spirvFaults();
  llvm::append_range(faults, peepholeFaults());
  llvm::append_range(faults, runtimeFaults());
  return faults;
}

runtime::Result<runtime::LaunchReport> PlantedFault::launch(runtime::Device &device,
                                                            const runtime::Launch &launch,
                                                            bool &isPlanted) const {
  FaultyLaunch faulty{launch,
                      {launch.spirv.begin(), launch.spirv.end()},
                      {launch.pushConstants.begin(), launch.pushConstants.end()}};
  isPlanted = plant(faulty);
  faulty.launch.spirv = faulty.spirv;
  faulty.launch.pushConstants = faulty.pushConstants;
  runtime::Result<runtime::LaunchReport> report = device.launch(faulty.launch);
  if (report && faulty.afterwards)
    faulty.afterwards(*report);
  return report;
}

} // namespace vksmith::benchmarks
