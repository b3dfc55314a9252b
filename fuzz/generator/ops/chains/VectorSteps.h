// The links of a chain of vector ops.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

#include <functional>

namespace vksmith::generator {

/// An op with all its choices made, which can be applied to any value of one type. It is empty if
/// the op does not take that type.
using VectorStep = std::function<Value(const Value &)>;
using StepDrawer = VectorStep(KernelBuilder &k, const Type &type);

// VectorMoves.cpp: each lane of the result is a lane of an operand.
StepDrawer drawBroadcast, drawShapeCast, drawTranspose, drawExtract, drawInsertInto, drawInserts,
    drawExtractSlice, drawInsertSlice, drawShuffle, drawInterleave, drawDeinterleave, drawElements;
// VectorArithmetic.cpp
StepDrawer drawBitcast, drawCast, drawComparison, drawReduction, drawMultiReduction, drawScan,
    drawContraction, drawOuterProduct;

// VectorChains.cpp
/// Applies a few steps to `start`, and shows the result.
void growAndShow(KernelBuilder &k, const Value &start, int steps, StepDrawer *first = nullptr);

inline constexpr int64_t kMostChainLanes = 48;

} // namespace vksmith::generator
