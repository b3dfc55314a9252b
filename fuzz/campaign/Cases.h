// The cases of a campaign, by seed and index.
#pragma once

#include "conformance/check/Options.h"
#include "fuzz/generator/Generator.h"

namespace vksmith::campaign {

struct CaseSource {
  uint64_t seed = 0;
  generator::Options generator;

  /// Fits the generator to what is under test, and to the driver's known faults.
  void aimAt(const runtime::DeviceInfo &device, const check::CheckOptions &options);
  std::string generate(uint64_t index) const;
};

/// The op × type pairs that ran in passing cases, against those that the lowering supports.
class Coverage {
public:
  void add(const std::map<std::string, uint64_t> &executed);
  /// Leaves out what the target has no feature for.
  std::vector<std::string> holes(const Target &target) const;
  const std::map<std::string, uint64_t> &counts() const { return countByShape; }

private:
  std::map<std::string, uint64_t> countByShape;
};

} // namespace vksmith::campaign
