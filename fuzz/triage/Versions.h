// Which of several compilers have a finding.
#pragma once

#include <string>
#include <vector>

namespace vksmith::triage {

struct CompilerVerdict {
  enum class State : uint8_t { Affected, Free, Unjudged };
  std::string command;
  /// As "21.1.8". Empty if it does not tell.
  std::string version;
  State state = State::Unjudged;
  /// The verdict's name.
  std::string verdict = {};
};

/// "since 20, fixed in 22", or "in 19, 20 and 21". Compilers go by their versions where those
/// differ, and otherwise by their commands, in the order given.
std::string summarizeVersions(std::vector<CompilerVerdict> compilers);

} // namespace vksmith::triage
