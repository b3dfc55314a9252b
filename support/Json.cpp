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

llvm::Error checkFormat(const json::Value &value, int newest) {
  const json::Object *object = value.getAsObject();
  int64_t format = object ? object->getInteger("format").value_or(0) : 0;
  if (format < 1)
    return llvm::createStringError("it has no \"format\", so vksmith did not write it");
  if (format > newest)
    return llvm::createStringError("it has format " + llvm::Twine(format) +
                                   ", which needs a newer vksmith");
  return llvm::Error::success();
}

std::string validUtf8(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

std::string printJson(json::Object object) {
  return llvm::formatv("{0:2}\n", json::Value(std::move(object)));
}

} // namespace vksmith
