// Element types, and the values that cases feed to them.
#pragma once

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace vksmith::suite {

struct Element {
  explicit Element(llvm::StringRef name);

  std::string name;
  /// An index has a kernel's 32 bits.
  unsigned width = 32;
  bool isFloat = false;
};

/// Only the member that fits the element type means anything. An integer is sign-extended.
struct Number {
  int64_t integer = 0;
  double real = 0;

  llvm::APInt bits(const Element &type) const { return {type.width, uint64_t(integer), true}; }
};
using Numbers = std::vector<Number>;

/// Few enough to take every pair.
Numbers boundariesOf(const Element &type);
/// The boundaries, and the places where conversions overflow or tie.
Numbers edgesOf(const Element &type);

/// Values for cases that move or combine them. Each set has the same prime size, so that it does
/// not fall into step with vectors, subgroups or workgroups.
/// - any: the boundaries, among ordinary values;
/// - terms, factors: their sums or products stay exact in any order, and do not collapse to zero;
/// - dense, sparse: nearly all bits are set, or clear.
Numbers setNamed(llvm::StringRef name, const Element &type);

std::string literalOf(Number number, const Element &type);

} // namespace vksmith::suite
