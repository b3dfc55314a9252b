#include "conformance/transform/catalogue/PassOptions.h"

namespace vksmith::transform {

using llvm::StringRef;

namespace {

/// Up to the first space that is outside braces and quotes.
StringRef firstOption(StringRef options) {
  int depth = 0;
  char quote = 0;
  return options.take_until([&](char c) {
    if (quote)
      quote = c == quote ? '\0' : quote;
    else if (c == '"' || c == '\'')
      quote = c;
    else
      depth += (c == '{') - (c == '}');
    return c == ' ' && !quote && depth <= 0;
  });
}

} // namespace

std::optional<StringRef> valueOf(StringRef options, StringRef name) {
  std::optional<StringRef> last;
  for (options = options.ltrim(); !options.empty(); options = options.ltrim()) {
    StringRef option = firstOption(options);
    options = options.drop_front(option.size());
    if (auto [key, value] = option.split('='); key == name)
      last = value.trim("{}\"' ");
  }
  return last;
}

bool isSet(StringRef options, StringRef name) {
  bool wanted = !name.consume_front("!");
  std::optional<StringRef> value = valueOf(options, name);
  return wanted == (value && !value->equals_insensitive("false") && *value != "0");
}

} // namespace vksmith::transform
