// The text of --transform, as a list of single passes.
#pragma once

#include "llvm/Support/Error.h"

#include <vector>

namespace vksmith::transform {

inline constexpr llvm::StringLiteral kRandom = "random";

struct Step {
  /// The ops that it was written inside, from the outermost.
  std::vector<std::string> anchors = {};
  std::string pass = {};
  /// Without their braces.
  std::string options = {};

  /// As --transform takes it.
  std::string str() const;
  bool operator==(const Step &) const = default;
};

/// Knows only the syntax, and not which passes there are.
llvm::Expected<std::vector<Step>> parsePipeline(llvm::StringRef text);

} // namespace vksmith::transform
