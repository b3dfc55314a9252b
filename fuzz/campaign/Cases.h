// The cases of a campaign, by seed and index.
#pragma once

#include "conformance/runner/Plan.h"
#include "fuzz/generator/Generator.h"

namespace vksmith::campaign {

/// The default of --timeout where only passes run. One takes milliseconds on a generated case,
/// and each that hangs costs the whole limit.
inline constexpr double kPassSeconds = 3;

struct CaseSource {
  uint64_t seed = 0;
  generator::Options generator;

  /// Fits the generator to what is under test, and to the driver's known faults.
  void aimAt(const runtime::DeviceInfo &device, const toolchain::Options &options);
  std::string generate(uint64_t index) const;
};

/// Gives the plan generated cases, which are aimed at each of its subjects.
void useGeneratedCases(runner::Plan &plan, const CaseSource &source);

/// An entry of --avoid in the generator's spelling, or why it names no shape.
llvm::Expected<std::string> parseShape(llvm::StringRef text);

/// The op × type pairs that the lowering supports on a target, and that are not among `executed`.
std::vector<std::string> findHoles(const std::map<std::string, uint64_t> &executed,
                                   const Target &target);

} // namespace vksmith::campaign
