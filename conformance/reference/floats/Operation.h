// What every op does around its own bound: poison, open operands, host code and fast-math flags.
#pragma once

#include "conformance/reference/floats/Range.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace vksmith::reference::floats {

/// The Rules as they bear on one format.
struct Context {
  Context(const Rules &rules, Format format);

  /// What the op may see of an operand, or make of an exact result.
  Range loosened(const Range &range) const {
    const Range kept = denormals ? range : range.flushed(format);
    return signedZeros ? kept : kept.withEitherZero();
  }
  Range operand(const Value &value) const { return loosened(rangeOf(value)); }
  Value result(const Range &range) const {
    return specials || range.isFinite() ? bounded(format, loosened(range)) : anything(format);
  }
  /// Vulkan's "correctly rounded", or with `rounding`.
  Range rounded(Real exact, Rounding rounding = Rounding::Default) const;
  /// For an op that SignedZeroInfNanPreserve does not cover, such as a GLSL.std.450 function.
  Context uncovered() const;
  /// For an op that DenormPreserve does not cover, such as a division.
  Context flushing() const;

  Format format;
  bool keepsMeaning, specials, signedZeros, denormals, rewritable, nearest;
  /// Promises::followsMlirAlone.
  bool isIeee;
};

/// Whether `nnan` or `ninf` makes poison of this operand or result. Open if it only may.
Integer::Kind checkFlags(const Value &value, const Rules &rules);

/// `bound` is asked only about operands that are neither open nor poison, and that are finite
/// unless the context has specials.
Value evaluate(llvm::ArrayRef<Value> operands, const Value &witness, const Rules &rules,
               llvm::function_ref<Value(const Context &)> bound);

/// Whether `value` is an infinity that a module may leave to the driver, in an op whose other
/// operand is of a moderate size. Kernels start a running maximum from one, and MLIR leaves no
/// doubt of what a sum, a minimum, a maximum or an exponential makes of it, so those are judged all
/// the same.
bool isSentinel(const Value &value, const Value &other, const Rules &rules);

/// `function` of the witnesses. As on a CPU, f16 is computed in f32.
template <typename Function, typename... Others>
Value witnessOf(Function function, const Value &first, const Others &...others) {
  if (first.format == Format::F64)
    return fromDouble(first.format, function(toDouble(first), toDouble(others)...));
  return fromDouble(first.format, function(static_cast<float>(toDouble(first)),
                                           static_cast<float>(toDouble(others))...));
}

} // namespace vksmith::reference::floats
