#pragma once

#include "llvm/ADT/StringRef.h"

namespace vksmith::toolchain {

/// What Failure::pass holds while a module gets its forms, and while a --spirv-tool runs.
inline constexpr llvm::StringLiteral kFormsStep = "spirv-forms", kToolStep = "spirv-tool";

} // namespace vksmith::toolchain
