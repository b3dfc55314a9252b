// What stays the same between two failures of one cause. Bucket keys start with it, and users'
// --known folders hold those, so it is a stored format.
#pragma once

#include "conformance/verdict/CheckResult.h"

namespace vksmith {

/// The verdict, the reason's key, the pass and the pattern or top frames. Another tool's words
/// count without their places, numbers, and names of values and opcodes.
std::string signatureOf(const CheckResult &result);

/// The key that release 0.1 gave each crash of an outside compiler that was no failed assertion.
inline constexpr llvm::StringLiteral kKeyOfAnyOutsideCrash =
    "compiler-crash: the compiler crashed: status  ";

/// Groups the cases that could not be judged: the op that a diagnostic names, or else its words.
std::string causeOfSkip(const CheckResult &result);

/// "ElementwiseOpPattern" for any instance of that template, in any namespace.
std::string patternFamily(llvm::StringRef pattern);

} // namespace vksmith
