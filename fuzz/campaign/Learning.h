// Finds out what a compiler takes, by giving it small programs.
#pragma once

#include "fuzz/generator/Generator.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace vksmith::campaign {

struct Answer {
  /// A crash or a hang is a finding, so later cases are not kept from it.
  enum Kind : uint8_t { Takes, Refuses, Crashes, OutOfTime } kind = Takes;
  /// What it printed as it refused.
  std::string diagnostic = {};
};

using Probe = llvm::function_ref<Answer(const std::string &program)>;

/// Widens and narrows the profile of `options`. The same answers give the same profile. Empty if
/// the compiler does not take even the plainest program, or the time is up before each op is tried.
std::optional<Profile> learnProfile(generator::Options options, Probe probe);

} // namespace vksmith::campaign
