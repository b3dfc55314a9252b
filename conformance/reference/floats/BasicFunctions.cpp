#include "conformance/reference/floats/Bounds.h"
#include "conformance/reference/floats/Functions.h"
#include "conformance/reference/floats/Operation.h"
#include "conformance/reference/floats/Rewriting.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::reference::floats {
namespace {

/// An op that is a GLSL.std.450 function unless the pipeline keeps MLIR's meaning.
Value evaluateUncovered(llvm::ArrayRef<Value> operands, const Value &witness, const Rules &rules,
                        llvm::function_ref<Value(const Context &)> bound) {
  return evaluate(operands, witness, rules, [&](const Context &context) {
    const Context uncovered = context.uncovered();
    const auto isFinite = [](const Value &operand) { return rangeOf(operand).isFinite(); };
    return uncovered.specials || llvm::all_of(operands, isFinite) ? bound(uncovered)
                                                                  : anything(context.format);
  });
}

Value withSign(const Value &value, bool negative) {
  const uint64_t sign = signBitOf(value.format);
  return fromBits(value.format, negative ? value.bits | sign : value.bits & ~sign);
}

bool isNegative(const Value &value) { return value.bits & signBitOf(value.format); }

/// `result`, with the history of `source`, which is the same expression.
Value continuing(const Value &source, Value result) {
  result.history = source.history;
  return result;
}

Value negate(const Value *operands, const Rules &rules) {
  const Value &x = operands[0];
  return evaluate(x, withSign(x, !isNegative(x)), rules, [&](const Context &context) {
    return continuing(-x, context.result(context.operand(x).negated()));
  });
}

Value absolute(const Value *operands, const Rules &rules) {
  const Value &x = operands[0];
  return evaluateUncovered(x, withSign(x, false), rules, [&](const Context &context) {
    const Range range = context.operand(x);
    const Value result = context.result(range.absolute());
    return range.hasZero() ? result : continuing(range.low < 0 ? -x : x, result);
  });
}

Value copySign(const Value *operands, const Rules &rules) {
  const Value &x = operands[0], &sign = operands[1];
  const Value witness = withSign(x, isNegative(sign));
  return evaluateUncovered({x, sign}, witness, rules, [&](const Context &context) {
    const Range magnitude = context.operand(x).absolute(), signs = context.operand(sign);
    if (signs.isOnlyNan() && sign.kind == Value::Kind::Bits)
      return context.result(isNegative(sign) ? magnitude.negated() : magnitude);
    Range range;
    if (signs.nan || std::signbit(signs.low))
      range = magnitude.negated();
    if (signs.nan || !std::signbit(signs.high))
      range = range.with(magnitude);
    return context.result(range);
  });
}

template <double (*Round)(double)>
Value toWhole(const Value *operands, const Rules &rules) {
  const Value &x = operands[0];
  const Value witness = fromDouble(x.format, Round(toDouble(x)));
  return evaluateUncovered(x, witness, rules, [&](const Context &context) {
    const Range range = context.flushing().operand(x);
    return context.result(range.hasNumbers() ? Range{Round(range.low), Round(range.high), range.nan}
                                             : range);
  });
}

enum class Pick : uint8_t { Smaller, Larger };
enum class Nan : uint8_t { Wins, Loses };

Range extremeOf(Pick pick, Nan nan, const Range &x, const Range &y) {
  Range range;
  if (x.hasNumbers() && y.hasNumbers())
    range = atCorners(
        x, y, [&](double a, double b) { return isBelow(a, b) == (pick == Pick::Smaller) ? a : b; });
  if (nan == Nan::Wins) {
    range.nan = x.nan || y.nan;
    return range;
  }
  range = range.with(x.nan ? y : Range()).with(y.nan ? x : Range());
  range.nan = x.nan && y.nan;
  return range;
}

template <Pick Which, Nan NanRule>
Value extreme(const Value *operands, const Rules &rules) {
  const Value &a = operands[0], &b = operands[1];
  const Range picked = extremeOf(Which, NanRule, Range::of(toDouble(a)), Range::of(toDouble(b)));
  const Value witness = fromDouble(a.format, picked.nan ? NAN : picked.low);
  if (isSentinel(a, b, rules) || isSentinel(b, a, rules)) {
    const Value &finite = isSentinel(a, b, rules) ? b : a;
    const Value twice[] = {finite, finite};
    return std::isinf(toDouble(witness)) ? witness : extreme<Which, NanRule>(twice, rules);
  }
  return evaluateUncovered({a, b}, witness, rules, [&](const Context &context) {
    const Range x = context.operand(a), y = context.operand(b);
    Range range = extremeOf(Which, NanRule, x, y);
    // IEEE 754-2008, which LLVM's folder follows, gives NaN for a signalling one.
    range.nan |= context.isIeee && (isSignalling(a) || isSignalling(b));
    // Denormals may compare equal and yet be returned. minnumf and maxnumf may return either zero.
    const Range both = x.with(y);
    const double tiny = limitsOf(context.format).minNormal;
    if (x.hasZero() && y.hasZero() && (NanRule == Nan::Loses || both.maxAbs() != 0))
      range = range.with(Range{std::max(both.low, -tiny), std::min(both.high, tiny)});
    return context.result(range);
  });
}

Value clamp(const Value *operands, const Rules &rules) {
  const Value raised[] = {extreme<Pick::Larger, Nan::Loses>(operands, rules), operands[2]};
  const Value result = extreme<Pick::Smaller, Nan::Loses>(raised, rules);
  if (rules.host || isPoison(result))
    return result;
  // MLIR does not say what NaN does here, and Vulkan leaves crossed bounds undefined.
  const Range low = rangeOf(operands[1]), high = rangeOf(operands[2]);
  const bool hasNan = rangeOf(operands[0]).nan || low.nan || high.nan;
  const bool mayCross = !rules.promises.keepsFloatMeaning || rules.promises.followsMlirAlone;
  return hasNan || (mayCross && low.high > high.low) ? opened(result) : result;
}

Value exactRemainder(const Range &x, const Range &y, const Context &context) {
  if (x.isOnlyNan() || y.isOnlyNan())
    return context.result(Range::of(NAN));
  if (x.isOneNumber() && y.isOneNumber())
    return context.result(atEnds(x, [&](double end) { return std::fmod(end, y.low); }));
  if (!x.isFinite() || y.nan || y.hasZero())
    return anything(context.format);
  if (x.maxAbs() < y.minAbs())
    return context.result(x);
  // Within one period the remainder grows with the dividend.
  if (y.isOneNumber() && !x.hasZero() && x.high - x.low < y.minAbs() / 2) {
    const Range ends{std::fmod(x.low, y.low), std::fmod(x.high, y.low)};
    if (ends.hasNumbers())
      return context.result(ends);
  }
  const double reach = std::min(x.maxAbs(), y.maxAbs());
  return context.result({std::signbit(x.low) ? -reach : 0.0, std::signbit(x.high) ? -0.0 : reach});
}

Value inheritedRemainder(const Value &a, const Value &b, const Context &context) {
  const Value quotient = a / b;
  const Value truth = exactRemainder(context.operand(a), context.operand(b), context);
  if (isOpen(quotient))
    return quotient;
  const Value whole = bounded(a.format, {std::trunc(quotient.low), std::trunc(quotient.high)});
  return bounds::inherited(a - b * whole, rangeOf(truth));
}

Value remainder(const Value *operands, const Rules &rules) {
  const Value &a = operands[0], &b = operands[1];
  const Value witness = fromDouble(a.format, std::fmod(toDouble(a), toDouble(b)));
  return evaluateUncovered({a, b}, witness, rules, [&](const Context &context) {
    return context.keepsMeaning ? exactRemainder(context.operand(a), context.operand(b), context)
                                : inheritedRemainder(a, b, context.flushing());
  });
}

template <Value (*Op)(const Value &, const Value &, const Rules &)>
Value binary(const Value *operands, const Rules &rules) {
  return Op(operands[0], operands[1], rules);
}

Value multiplyAdd(const Value *operands, const Rules &rules) {
  return fma(operands[0], operands[1], operands[2], rules);
}

constexpr Function kFunctions[] = {
    {"arith.addf", 2, binary<add>},
    {"arith.subf", 2, binary<subtract>},
    {"arith.mulf", 2, binary<multiply>},
    {"arith.divf", 2, binary<divide>},
    {"arith.remf", 2, remainder},
    {"arith.negf", 1, negate},
    {"arith.minimumf", 2, extreme<Pick::Smaller, Nan::Wins>},
    {"arith.maximumf", 2, extreme<Pick::Larger, Nan::Wins>},
    {"arith.minnumf", 2, extreme<Pick::Smaller, Nan::Loses>},
    {"arith.maxnumf", 2, extreme<Pick::Larger, Nan::Loses>},
    {"math.absf", 1, absolute},
    {"math.copysign", 2, copySign},
    {"math.clampf", 3, clamp},
    {"math.fma", 3, multiplyAdd},
    {"vector.fma", 3, multiplyAdd},
    {"math.ceil", 1, toWhole<::ceil>},
    {"math.floor", 1, toWhole<::floor>},
    {"math.round", 1, toWhole<::round>},
    {"math.roundeven", 1, toWhole<::nearbyint>},
    {"math.trunc", 1, toWhole<::trunc>},
};

} // namespace

std::span<const Function> basicFunctions() { return kFunctions; }

const Function *findFunction(std::string_view opName) {
  for (std::span<const Function> table : {basicFunctions(), mathFunctions()})
    for (const Function &function : table)
      if (function.name == opName)
        return &function;
  return nullptr;
}

} // namespace vksmith::reference::floats
