// Numbers that the generator knows, and that a pass may or may not.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

/// Loaded from an input, so that no pass can see it.
Value hidden(KernelBuilder &k, const Type &type, Number number);
/// A constant, or hidden.
Value known(KernelBuilder &k, ElementType element, Number number);
/// A constant from `low` to `high`, most often an end, or a hidden index that differs by thread.
Value indexBetween(KernelBuilder &k, int64_t low, int64_t high);
/// An index from `low` to `high` that is a valid affine symbol everywhere.
Value symbolBetween(KernelBuilder &k, int64_t low, int64_t high);

/// A size, a stride or an offset. If it is not static, types show it as "?".
struct Extent {
  std::string text() const { return isStatic ? std::to_string(value) : "?"; }
  /// As MLIR infers types: nothing times zero is dynamic.
  Extent operator*(Extent other) const {
    bool isZero = (isStatic && value == 0) || (other.isStatic && other.value == 0);
    return {value * other.value, isZero || (isStatic && other.isStatic)};
  }
  Extent operator+(Extent other) const { return {value + other.value, isStatic && other.isStatic}; }

  int64_t value = 0;
  bool isStatic = true;
};
using Extents = std::vector<Extent>;

/// For a list that mixes literals and values.
std::vector<std::string> operandsFor(KernelBuilder &k, const Extents &extents);

} // namespace vksmith::generator
