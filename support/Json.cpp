#include "support/Json.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith {

namespace json = llvm::json;

llvm::Expected<json::Value> parseJson(llvm::StringRef text) {
  constexpr int kMaxDepth = 32;
  text.consume_front("\xEF\xBB\xBF");
  int depth = 0;
  bool isInString = false;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '\\')
      ++i;
    else if (c == '"')
      isInString = !isInString;
    else if (!isInString)
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth > kMaxDepth)
      return llvm::createStringError("the JSON is nested too deeply");
  }
  return json::parse(text);
}

std::string validUtf8(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

std::string printJson(json::Object object) {
  return llvm::formatv("{0:2}\n", json::Value(std::move(object)));
}

} // namespace vksmith
