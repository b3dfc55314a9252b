// The instructions and capabilities of SPIR-V, as entries among a run's executed ops.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <vector>

namespace vksmith {

/// Journals hold these keys. A count of 0 means that the device could have had it.
std::string spirvKeyOf(llvm::StringRef name);

/// A failing case has one for each rule of its forms.
inline std::string formKeyOf(llvm::StringRef rule) { return "#form " + rule.str(); }

struct SpirvCoverage {
  struct Kind {
    const char *title, *field;
    std::map<std::string, uint64_t> counts = {};
    std::vector<std::string> holes = {};
  };

  explicit SpirvCoverage(const std::map<std::string, uint64_t> &executed);
  bool empty() const { return kinds[0].counts.empty(); }
  /// For --stats.
  std::string describe() const;

  Kind kinds[3] = {{"opcodes", "opcodes"},
                   {"extended instructions", "extended_instructions"},
                   {"capabilities", "capabilities"}};
};

} // namespace vksmith
