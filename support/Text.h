#pragma once

#include "llvm/ADT/StringExtras.h"

namespace vksmith {

/// With `by` in place of each `part`.
inline std::string replaced(llvm::StringRef text, llvm::StringRef part, llvm::StringRef by) {
  return llvm::join(llvm::to_vector(llvm::split(text, part)), by);
}

} // namespace vksmith
