// What stays the same between two failures of one cause.
#pragma once

#include "conformance/check/Verdict.h"

namespace vksmith::campaign {

/// The verdict and the gist of the message: no places, numbers, or names of values and opcodes.
std::string signatureOf(const check::CheckResult &result);

/// "ElementwiseOpPattern" for any instance of that template, in any namespace.
std::string patternFamily(llvm::StringRef pattern);

inline bool ranOnDevice(const check::CheckResult &result) {
  return result.verdict == check::Verdict::Mismatch || result.stage == check::Stage::Driver;
}

} // namespace vksmith::campaign
