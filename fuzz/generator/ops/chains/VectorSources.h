// Vectors and masks of a given type, made in the ways that rewrites look through.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

/// Short, and rich in dimensions of size one.
Shape drawChainShape(Dice &dice, int leastRank, int mostRank);
/// Another shape with as many lanes.
Shape drawRegrouping(Dice &dice, int64_t lanes);
/// A constant whose lanes differ, so that each wrong move shows.
Value distinctConstant(KernelBuilder &k, const Type &type);
/// A tame value. `type` may be a scalar.
Value drawSource(KernelBuilder &k, const Type &type);
Value drawTellingMask(KernelBuilder &k, const Shape &shape);

} // namespace vksmith::generator
