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
  /// In place of the toolchain's, and the file that holds it.
  std::optional<Profile> profile = {};
  std::string profileFile = {};

  /// Fits the generator to what is under test, and to the driver's known faults.
  void aimAt(const runtime::DeviceInfo &device, const toolchain::Options &options);
  std::string generate(uint64_t index) const;
};

/// Gives `source` the profile that the plan's compiler shows, if that is unknown and the campaign
/// is long enough to gain by it. Returns the number of probes.
llvm::Expected<size_t> learnFromCompiler(const runner::Plan &plan, CaseSource &source);

/// Gives the plan generated cases, which are aimed at each of its subjects.
void useGeneratedCases(runner::Plan &plan, const CaseSource &source);

/// An entry of --avoid in the generator's spelling, or why it names no shape.
llvm::Expected<std::string> parseShape(llvm::StringRef text);

/// The op × type pairs that the lowering supports on a target, and that are not among `executed`.
std::vector<std::string> findHoles(const std::map<std::string, uint64_t> &executed,
                                   const Target &target);

} // namespace vksmith::campaign
