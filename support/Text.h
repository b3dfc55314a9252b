#pragma once

#include "llvm/ADT/StringExtras.h"

namespace vksmith {

/// With `by` in place of each `part`.
inline std::string replaced(llvm::StringRef text, llvm::StringRef part, llvm::StringRef by) {
  return llvm::join(llvm::to_vector(llvm::split(text, part)), by);
}

/// As "%g", with more digits where a float of that width needs them to be read back.
inline std::string withDigitsToReadBack(double number, unsigned width) {
  for (int digits = 6;; ++digits) {
    std::array<char, 32> text;
    std::snprintf(text.data(), text.size(), "%.*g", digits, number);
    if (width < 32 || digits == 17 ||
        (width == 32 ? std::strtof(text.data(), nullptr) : std::strtod(text.data(), nullptr)) ==
            number)
      return text.data();
  }
}

} // namespace vksmith
