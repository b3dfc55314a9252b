#include "conformance/results/Patterns.h"

#include "support/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::results {
namespace {

/// POSIX takes an escape that it does not know for the plain letter, and would then match nothing.
llvm::Expected<std::string> inPosixSyntax(llvm::StringRef pattern) {
  std::string posix;
  bool isInBrackets = false;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '\\' || i + 1 == pattern.size()) {
      isInBrackets = pattern[i] == '[' || (isInBrackets && pattern[i] != ']');
      posix += pattern[i];
      continue;
    }
    char escaped = pattern[++i];
    if (escaped == 'd' || escaped == 'w') {
      std::string members = escaped == 'd' ? "0-9" : "0-9A-Za-z_";
      posix += isInBrackets ? members : "[" + members + "]";
    } else if (llvm::isAlnum(escaped)) {
      return llvm::createStringError("\\%c is not supported", escaped);
    } else {
      posix += {'\\', escaped};
    }
  }
  return posix;
}

/// The matcher writes each repetition out, and they may nest.
bool isTooLarge(llvm::StringRef pattern) {
  constexpr double kMaxLength = 20'000, kMaxWrittenOut = 1e6;
  auto size = static_cast<double>(pattern.size());
  for (llvm::StringRef after : llvm::drop_begin(llvm::split(pattern, '{'))) {
    unsigned most = 1;
    for (llvm::StringRef bound : llvm::split(after.split('}').first, ','))
      if (unsigned count = 0; !bound.consumeInteger(10, count))
        most = std::max(most, count);
    size *= most + 1.0;
  }
  return static_cast<double>(pattern.size()) > kMaxLength || size > kMaxWrittenOut;
}

} // namespace

llvm::Expected<Patterns> Patterns::parse(llvm::StringRef text, llvm::StringRef file) {
  Patterns patterns;
  for (auto [index, line] : llvm::enumerate(linesOf(text)))
    if (llvm::StringRef pattern = withoutComment(line); !pattern.empty())
      if (llvm::Error error = patterns.add(pattern))
        return errorAt(file, index + 1, llvm::toString(std::move(error)));
  return patterns;
}

llvm::Error Patterns::add(llvm::StringRef pattern) {
  auto refuse = [&](const std::string &why) {
    return llvm::createStringError("'" + pattern + "' is no regular expression: " + why);
  };
  if (isTooLarge(pattern))
    return refuse("it is too large");
  llvm::Expected<std::string> posix = inPosixSyntax(pattern);
  if (!posix)
    return refuse(llvm::toString(posix.takeError()));
  auto regex = std::make_shared<const llvm::Regex>(*posix, llvm::Regex::IgnoreCase);
  if (std::string why; !regex->isValid(why))
    return refuse(why);
  entries.emplace_back(pattern, std::move(regex));
  return llvm::Error::success();
}

std::optional<llvm::StringRef> Patterns::match(llvm::StringRef name) const {
  for (const auto &[pattern, regex] : entries)
    if (regex->match(name))
      return pattern;
  return std::nullopt;
}

std::string Patterns::text() const { return llvm::join(llvm::make_first_range(entries), "\n"); }

} // namespace vksmith::results
