// Groups of ops that rewrites combine with each other.
#pragma once

#include "fuzz/generator/ops/chains/ChainOps.h"

namespace vksmith::generator {

/// An op that is listed twice is more likely.
using Circle = std::vector<const ChainOp *>;

/// One of the circles that hold `op`.
const Circle &drawCircle(Dice &dice, const ChainOp &op);

} // namespace vksmith::generator
