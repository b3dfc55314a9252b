// The values that cases feed to each element type.
#pragma once

#include "target/ElementType.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace vksmith::suite {

using enum ElementType;

/// Its name, as a string to build code from.
inline std::string textOf(ElementType type) { return std::string(nameOf(type)); }

/// Only the member that fits the element type means anything. An integer is sign-extended.
struct Number {
  int64_t integer = 0;
  double real = 0;

  llvm::APInt bits(ElementType type) const { return {widthOf(type), uint64_t(integer), true}; }
};
using Numbers = std::vector<Number>;

/// Few enough to take every pair.
Numbers boundariesOf(ElementType type);
/// The boundaries, and the places where conversions overflow or tie.
Numbers edgesOf(ElementType type);

/// Values for cases that move or combine them. Each set has the same prime size, so that it does
/// not fall into step with vectors, subgroups or workgroups.
/// - any: the boundaries, among ordinary values;
/// - terms, factors: their sums or products stay exact in any order, and do not collapse to zero;
/// - dense, sparse: nearly all bits are set, or clear.
Numbers setNamed(llvm::StringRef name, ElementType type);

std::string literalOf(Number number, ElementType type);

} // namespace vksmith::suite
