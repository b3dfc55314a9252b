// A case's result in the words of Mesa's deqp-runner, whose baselines ours can be mixed with.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace vksmith {

enum class Status : uint8_t {
  Pass,
  Skip,
  ExpectedFail,
  Flake,
  KnownFlake,
  UnexpectedPass,
  UnexpectedSkip,
  Fail,
  Crash,
  Timeout,
};

inline constexpr const char *kStatusNames[] = {
    "Pass",           "Skip",           "ExpectedFail", "Flake", "KnownFlake",
    "UnexpectedPass", "UnexpectedSkip", "Fail",         "Crash", "Timeout"};

inline const char *nameOf(Status status) { return kStatusNames[static_cast<size_t>(status)]; }
/// In any letter case.
std::optional<Status> statusNamed(llvm::StringRef name);

inline bool failsTheRun(Status status) { return status >= Status::UnexpectedPass; }
inline bool isFlake(Status status) {
  return status == Status::Flake || status == Status::KnownFlake;
}

} // namespace vksmith
