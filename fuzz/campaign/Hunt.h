// A hunt: one run over all that this machine can test.
#pragma once

#include "conformance/results/Results.h"
#include "conformance/runner/Plan.h"

namespace vksmith::campaign {

/// What --only chooses from.
std::vector<std::string> areaNames();

struct Hunt {
  /// Empty stands for all that there are.
  std::set<std::string> areas = {};
  std::vector<std::string> devices = {};
  uint64_t seed = 0;
  /// Each subject starts from these.
  toolchain::Options options = {};
  /// The runs of the folder that is being resumed.
  std::vector<results::RunInfo> begun = {};
};

/// Gives the plan its subjects, their cases and its schedule. Returns a sentence for each area that
/// this machine lacks.
llvm::Expected<std::vector<std::string>> planHunt(const Hunt &hunt, runner::Plan &plan);

/// A table of what each subject took and gave, and whether it has run dry.
std::string describeYields(const results::Results &results, const runner::Plan &plan);

} // namespace vksmith::campaign
