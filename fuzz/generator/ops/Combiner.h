// The ways to combine many values into one, which reductions, atomics and collectives share.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

struct Combiner {
  /// As the vector and gpu dialects, memref.atomic_rmw and the arith dialect name it.
  std::string_view name, atomicName, op;
  ElementTypeSet types;

  /// Combining a value twice changes nothing.
  bool isIdempotent() const { return name != "add" && name != "mul" && name != "xor"; }
};

/// A profile has one list of kinds for each.
enum class CombinerUse : uint8_t { Reduction, Atomic };

/// Nothing if the profile has no kind for `element`.
std::optional<Combiner> drawCombiner(KernelBuilder &k, ElementType element,
                                     CombinerUse use = CombinerUse::Reduction);
/// Perhaps some that suit whatever was drawn for another. A float sum does only in a reduction,
/// which has few terms.
std::vector<Combiner> drawMoreCombiners(KernelBuilder &k, ElementType element, CombinerUse use);

/// An operand of which about `count` lanes or threads can be combined in any order with one
/// result, and where each of them still matters.
Value drawCombinable(KernelBuilder &k, const Combiner &combiner, const Type &type, int64_t count,
                     Source source = Source::Column);

/// Sends a combined value to the output.
void offerCombined(KernelBuilder &k, const Combiner &combiner, const Value &value);

} // namespace vksmith::generator
