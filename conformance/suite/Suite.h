// The cases of `vksmith conform`. See docs/conformance.md.
#pragma once

#include "target/Target.h"

#include <functional>
#include <string>
#include <vector>

namespace vksmith::suite {

struct Case {
  /// Users' baselines hold it, so it never changes.
  std::string name;
  /// For the heat map: "arith.remsi" and "i8". Empty for a case that is not about one op.
  std::string op, type;
  /// The case is skipped on a target that lacks any of these.
  FeatureSet needs;
  std::function<std::string(const Target &)> write;
};

/// In a fixed order.
const std::vector<Case> &allCases();

} // namespace vksmith::suite
