// What stays the same between two failures of one cause. Bucket keys start with it, and users'
// --known folders hold those, so it is a stored format.
#pragma once

#include "conformance/verdict/CheckResult.h"

namespace vksmith {

/// The verdict, the reason's key, the pass and the pattern. Another tool's words count without
/// their places, numbers, and names of values and opcodes.
std::string signatureOf(const CheckResult &result);

/// "ElementwiseOpPattern" for any instance of that template, in any namespace.
std::string patternFamily(llvm::StringRef pattern);

} // namespace vksmith
