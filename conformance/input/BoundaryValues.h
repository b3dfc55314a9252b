// Seeded values at which rewrites go wrong, and tamer ones that keep loops short and indices valid.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

#include <random>

namespace vksmith::input {

/// From the most telling to the tamest. Floats know only the first two.
enum class Reach : uint8_t { Boundaries, Small, ZeroOrOne, One, Zero };

class BoundaryValues {
public:
  /// The constants of `function`, and their neighbours, count as boundaries.
  BoundaryValues(mlir::Operation *function, uint64_t seed);

  /// Its elements are of a type that `canDraw`.
  mlir::DenseElementsAttr draw(mlir::ShapedType type, Reach reach);
  uint64_t below(uint64_t count) { return random() % count; }

  static bool canDraw(mlir::Type element);

private:
  uint64_t integer(unsigned width, Reach reach);
  llvm::APFloat real(const llvm::fltSemantics &format, Reach reach);

  /// The standard fixes this engine's output, and not that of its distributions.
  std::mt19937_64 random;
  std::vector<uint64_t> ownIntegers;
  std::vector<double> ownReals;
};

} // namespace vksmith::input
