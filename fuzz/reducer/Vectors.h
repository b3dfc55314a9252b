// Builds the scalar for one lane of a vector.
#pragma once

#include "fuzz/reducer/VectorLanes.h"

namespace vksmith::reducer {

/// Takes the lane from where it first came. Up to `depth` elementwise ops before it are redone on
/// scalars, and a vector.extract stands for the rest.
Value buildLane(OpBuilder &builder, Lane lane, unsigned depth);

} // namespace vksmith::reducer
