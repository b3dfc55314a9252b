// Regular expressions that pick cases by name: filters, and lists of skips and flakes.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/Regex.h"

namespace vksmith::results {

class Patterns {
public:
  /// One pattern a line, with # comments. `file` is for messages.
  static llvm::Expected<Patterns> parse(llvm::StringRef text, llvm::StringRef file);

  /// POSIX extended syntax, and \d and \w. It matches any part of a name, in any letter case.
  llvm::Error add(llvm::StringRef pattern);

  /// The first pattern that matches.
  std::optional<llvm::StringRef> match(llvm::StringRef name) const;
  bool empty() const { return entries.empty(); }
  /// One a line.
  std::string text() const;

private:
  std::vector<std::pair<std::string, std::shared_ptr<const llvm::Regex>>> entries;
};

} // namespace vksmith::results
