// The elements of vectors, and where they come from.
#pragma once

#include "fuzz/reducer/Draft.h"

namespace vksmith::reducer {

/// One element of a vector, counted in row-major order. A scalar has the one lane 0.
struct Lane {
  Value value;
  int64_t index = 0;
};

int64_t laneCountOf(Type type);

/// Follows a lane back through the ops that only move elements.
Lane originOf(Lane lane);

/// An op whose one result is a function of the same lane of each operand.
bool isLanewise(Operation *op);

} // namespace vksmith::reducer
