// A case's result in the words of Mesa's deqp-runner, whose baselines ours can be mixed with.
#pragma once

#include "conformance/check/Verdict.h"

namespace vksmith::baseline {

enum class Status : uint8_t {
  Pass,
  Skip,
  ExpectedFail,
  Flake,
  KnownFlake,
  UnexpectedPass,
  Fail,
  Crash,
  Timeout,
};

inline constexpr const char *kStatusNames[] = {"Pass",  "Skip",       "ExpectedFail",
                                               "Flake", "KnownFlake", "UnexpectedPass",
                                               "Fail",  "Crash",      "Timeout"};

inline const char *nameOf(Status status) { return kStatusNames[static_cast<size_t>(status)]; }
/// In any letter case.
std::optional<Status> statusNamed(llvm::StringRef name);

/// Where nothing is expected of the case.
Status statusOf(check::Verdict verdict);

inline bool failsTheRun(Status status) { return status >= Status::UnexpectedPass; }
inline bool isFlake(Status status) {
  return status == Status::Flake || status == Status::KnownFlake;
}

} // namespace vksmith::baseline
