// What the JSON files of a result folder have in common.
#pragma once

#include "llvm/Support/JSON.h"

namespace vksmith::report {

/// Of every stored file. See docs/results.md.
inline constexpr int kFormat = 1;

/// Skips a byte order mark, and refuses nesting that would overflow the parser's stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text);

/// The value must be an object whose "format" this version can read.
llvm::Error checkFormat(const llvm::json::Value &value);

/// Indented, with a last newline.
std::string printJson(llvm::json::Object object);

} // namespace vksmith::report
