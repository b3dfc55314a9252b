#include "support/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#include <cstring>

namespace vksmith {
namespace {

std::string asUtf8(llvm::StringRef text) {
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()})) {
    // A copy, since the text need not be aligned.
    std::vector<llvm::UTF16> units(text.size() / sizeof(llvm::UTF16));
    std::memcpy(units.data(), text.data(), units.size() * sizeof(llvm::UTF16));
    if (std::string converted; llvm::convertUTF16ToUTF8String(units, converted))
      return converted;
  }
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

} // namespace

std::vector<std::string> linesOf(llvm::StringRef text) {
  std::string whole = asUtf8(text);
  std::vector<std::string> lines;
  for (llvm::StringRef rest = whole; !rest.empty();) {
    llvm::StringRef line = rest.take_front(rest.find_first_of("\r\n"));
    rest = rest.drop_front(line.size());
    rest.consume_front("\r");
    rest.consume_front("\n");
    // Files that were joined have a mark at each seam.
    for (line = line.trim(); line.consume_front("\xEF\xBB\xBF");)
      line = line.ltrim();
    lines.push_back(line.str());
  }
  return lines;
}

llvm::StringRef withoutComment(llvm::StringRef line) {
  for (size_t i = 0; i < line.size(); ++i)
    if (line[i] == '#' && (i == 0 || llvm::isSpace(line[i - 1])))
      return line.take_front(i).rtrim();
  return line;
}

llvm::Error errorAt(llvm::StringRef file, size_t line, const llvm::Twine &message) {
  return llvm::createStringError(file + ":" + llvm::Twine(line) + ": " + message);
}

} // namespace vksmith
