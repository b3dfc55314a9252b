// JSON from users' files, and into them.
#pragma once

#include "llvm/Support/JSON.h"

namespace vksmith {

/// Skips a byte order mark, and refuses nesting that would overflow the parser's stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text);

/// The value must be an object whose "format" is from 1 to `newest`.
llvm::Error checkFormat(const llvm::json::Value &value, int newest);

/// With any bytes that are not UTF-8 replaced.
std::string validUtf8(llvm::StringRef text);
inline llvm::json::Value textToJson(llvm::StringRef text) { return validUtf8(text); }

/// Indented, with a last newline.
std::string printJson(llvm::json::Object object);

} // namespace vksmith
