// Shapes and masks, for the emitters of vector ops.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

/// A small shape with a rank from `least` to `most`. The profile may keep it to rank 1.
Shape drawShape(KernelBuilder &k, int least, int most);
/// A vector of i1, from data or from an op that makes masks.
Value drawMask(KernelBuilder &k, const Shape &shape);

} // namespace vksmith::generator
