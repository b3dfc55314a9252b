// One seeded or guided campaign of one job, in a process of its own, timed by the CPU it uses.
#pragma once

#include "benchmarks/PlantedFaults.h"
#include "fuzz/guided/Features.h"
#include "fuzz/guided/Settings.h"

namespace vksmith::benchmarks {

struct Race {
  guided::Settings settings;
  bool isGuided = false;
  unsigned seed = 1;
  /// Of all threads and workers, from when the device is open.
  double cpuSeconds = 60;
  /// With one, the campaign ends at its first failure. Without, it reduces and goes on.
  const PlantedFault *fault = nullptr;
  /// Go on after that failure until so many are reduced, or the time is over.
  unsigned reductions = 0;
};

struct Score {
  uint64_t cases = 0, plantedLaunches = 0;
  double cpuSeconds = 0;
  bool isDetected = false;
  /// Failures that only the planted fault made, and that were taken for a recorded fault.
  uint64_t takenForKnown = 0;
  /// Distinct ones, in passing cases.
  std::array<uint64_t, guided::Features::kKindCount> features = {};
  uint64_t findings = 0, wrongResults = 0, reduced = 0;
};

llvm::Expected<Score> run(const Race &race);

} // namespace vksmith::benchmarks
