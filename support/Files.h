// Writes files whole or not at all.
#pragma once

#include "llvm/Support/Error.h"

namespace vksmith {

/// Replaces the file only once all of it is written. "-" is standard output.
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef bytes);

} // namespace vksmith
