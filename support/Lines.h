// Text files as editors, shells and spreadsheets save them.
#pragma once

#include "llvm/Support/Error.h"

namespace vksmith {

/// Trimmed, and in UTF-8. It takes a byte order mark, UTF-16, and any kind of line ending.
std::vector<std::string> linesOf(llvm::StringRef text);

/// The line up to a # that starts it or follows a blank.
llvm::StringRef withoutComment(llvm::StringRef line);

/// `line` counts from 1.
llvm::Error errorAt(llvm::StringRef file, size_t line, const llvm::Twine &message);

} // namespace vksmith
