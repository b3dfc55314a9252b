// What checking one program can conclude.
#pragma once

#include "conformance/verdict/Status.h"

namespace vksmith {

enum class Verdict : uint8_t {
#define VERDICT(enumerator, ...) enumerator,
#include "conformance/verdict/Verdicts.def"
};
size_t countOf(Verdict);

const char *nameOf(Verdict verdict);
std::optional<Verdict> verdictNamed(llvm::StringRef name);

enum ExitStatus : uint8_t { kAllWell = 0, kFailureFound = 1, kBadInput = 2, kUnsupported = 77 };
ExitStatus exitStatusOf(Verdict verdict);

/// Whether something under test went wrong, rather than the program.
inline bool isFailure(Verdict verdict) { return exitStatusOf(verdict) == kFailureFound; }

/// Where nothing is expected of the case.
Status statusOf(Verdict verdict);

} // namespace vksmith
