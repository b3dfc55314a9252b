// A SPIR-V module and a judge in, a smaller module and its guilty instructions out.
#pragma once

#include "conformance/verdict/Evidence.h"
#include "lowering/forms/Forms.h"

namespace vksmith::reducer {

/// It may be given an invalid module.
struct SpirvJudge {
  using Words = forms::Words;

  /// Whether the module is right by its own meaning, and fails as the first one did.
  std::function<bool(const Words &)> keepsFailure;
  /// Whether all is well with it.
  std::function<bool(const Words &)> passes;
  std::function<SpirvValues(const Words &)> valuesIn;
  /// With these flags of spirv-opt. Empty if they fail.
  std::function<Words(const Words &, const std::vector<std::string> &flags)> optimized;
  std::function<bool()> shouldStop;
  /// The failure is no wrong result, so it does not matter what the module computes.
  bool takesAnyValue = false;
};

forms::Words reduceSpirv(forms::Words spirv, const SpirvJudge &judge);

/// The names of the few instructions of a reduced module that its failure turns on.
std::vector<std::string> findGuiltyInstructions(const forms::Words &spirv, const SpirvJudge &judge);

} // namespace vksmith::reducer
