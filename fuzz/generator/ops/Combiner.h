// The ways to combine many values into one, which reductions, atomics and collectives share.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

struct Combiner {
  /// As the vector and gpu dialects, memref.atomic_rmw and the arith dialect name it.
  std::string_view name, atomicName, op;
  ElementSet types;
  /// Whether stock MLIR converts it in a reduction, and in an atomic.
  bool isStockReduction, isStockAtomic;

  /// Combining a value twice changes nothing.
  bool isIdempotent() const { return name != "add" && name != "mul" && name != "xor"; }
};

Combiner drawCombiner(KernelBuilder &k, Element element, bool isAtomic = false);
/// Perhaps some that suit whatever was drawn for another. A float sum does only if it has few
/// terms.
std::vector<Combiner> drawMoreCombiners(KernelBuilder &k, Element element, bool hasFewTerms);

/// An operand of which about `count` lanes or threads can be combined in any order with one
/// result, and where each of them still matters.
Value drawCombinable(KernelBuilder &k, const Combiner &combiner, const Type &type, int64_t count,
                     Source source = Source::Column);

/// Sends a combined value to the output.
void offerCombined(KernelBuilder &k, const Combiner &combiner, const Value &value);

} // namespace vksmith::generator
