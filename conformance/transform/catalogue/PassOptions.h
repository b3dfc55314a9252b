// Reads the text between a pass's braces, which MLIR has already accepted.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace vksmith::transform {

/// Without its quotes or braces. A bare flag gives an empty value.
std::optional<llvm::StringRef> valueOf(llvm::StringRef options, llvm::StringRef name);

/// Whether the option is given, and is not false. "!name" asks the opposite.
bool isSet(llvm::StringRef options, llvm::StringRef name);

} // namespace vksmith::transform
