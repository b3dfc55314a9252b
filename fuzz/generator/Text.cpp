#include "fuzz/generator/Text.h"

#include "support/Debug.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::generator {

std::string fill(std::string_view pattern, Pieces pieces, std::string_view resultType) {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    char mark = pattern[i], next = i + 1 < pattern.size() ? pattern[i + 1] : ' ';
    if (mark == '#' && next == 'r') {
      text += resultType;
      ++i;
    } else if ((mark == '$' || mark == '#') && llvm::isDigit(next)) {
      VKSMITH_ASSERT(static_cast<size_t>(next - '0') < pieces.size(), "a pattern has its pieces");
      const Piece &piece = pieces.begin()[next - '0'];
      text += mark == '$' ? piece.text : piece.type;
      ++i;
    } else {
      text += mark;
    }
  }
  return text;
}

std::string indented(std::string_view lines) {
  std::string text;
  size_t depth = 0;
  for (llvm::StringRef line : llvm::split(lines, '\n')) {
    if (line.empty())
      continue;
    depth -= line.starts_with("}");
    text.append(2 * (depth - line.starts_with("^")), ' ').append(line).push_back('\n');
    depth += line.ends_with("{");
  }
  return text;
}

} // namespace vksmith::generator
