// An op on an element type: what a finding turns on, and what a generator can be told to avoid.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace vksmith {

struct OpShape {
  /// An op's name, or a trait of a program such as "explicit-bindings".
  std::string op = {};
  /// Empty for any type, or for an op that has none.
  std::string type = {};
  bool isEmulated = false;

  /// "arith.addi i8 emulated", as --avoid and finding.json spell it.
  std::string str() const;
  static OpShape parse(llvm::StringRef text);
};

} // namespace vksmith
