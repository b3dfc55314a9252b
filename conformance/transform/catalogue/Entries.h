// The contents of passes.json. docs/passes.md describes each field.
#pragma once

#include "conformance/reference/Refinement.h"

#include "llvm/ADT/StringRef.h"

namespace vksmith::transform {

struct Bound {
  /// Names, with a space between.
  std::string ops;
  /// An option that must be set for this to apply, or empty.
  std::string when;
  reference::Approximation approximation;
  std::string source;
};

struct Precondition {
  /// A name from Preconditions.cpp, and its argument.
  std::string check, of;
  /// An option that must be set for this to apply, or empty.
  std::string when;
  /// Ends the sentence "PASS assumes that ...".
  std::string assumes;
  std::string source;
};

struct Entry {
  std::string pass;
  /// At 0 the pass is never drawn, but its bounds and preconditions still count.
  uint64_t weight = 0;
  /// The program must meet each, as Inventory::hasAnyOf takes it.
  std::vector<std::string> needs;
  /// One choice is drawn from each list. An empty one leaves the default.
  std::vector<std::vector<std::string>> options;
  std::vector<Bound> bounds;
  std::vector<Precondition> preconditions;
};

/// An error gives the line and column of bad syntax, or else the path to the bad value.
llvm::Expected<std::vector<Entry>> parseEntries(llvm::StringRef json);

const std::vector<Entry> &builtInEntries();

} // namespace vksmith::transform
