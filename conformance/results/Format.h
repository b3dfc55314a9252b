// The version of a result folder's JSON files. See docs/results.md.
#pragma once

#include "support/Json.h"

namespace vksmith::results {

inline constexpr int kFormat = 1;

/// The value must be an object whose "format" this version can read.
llvm::Error checkFormat(const llvm::json::Value &value);

} // namespace vksmith::results
