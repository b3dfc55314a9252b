#include "fuzz/generator/ops/chains/ChainOps.h"

#include "fuzz/generator/Text.h"
#include "fuzz/generator/ops/chains/Telling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace vksmith::generator {

/// An op's operands, read as signed, unsigned or float.
struct OpCall {
  __int128 s(int at) const { return in[at]; }
  unsigned __int128 u(int at) const { return in[at] & llvm::maxUIntN(width); }
  double f(int at) const { return std::bit_cast<double>(in[at]); }
  Sample integer(unsigned __int128 bits) const {
    return {llvm::SignExtend64(static_cast<uint64_t>(bits), resultWidth)};
  }
  Sample real(double value) const { return {roundedTo(value, use.to)}; }

  const OpUse &use;
  unsigned width, resultWidth;
  std::array<Number, 3> in = {};
};

namespace {

using C = const OpCall &;

constexpr Sample kUnknown = {0, Sample::Unknown}, kPoison = {0, Sample::Poison},
                 kUndefined = {0, Sample::Undefined};

/// Takes the result as unbounded signed and unsigned arithmetic would have it.
Sample wrapped(C c, __int128 asSigned, unsigned __int128 asUnsigned) {
  Sample result = c.integer(asUnsigned);
  bool breaksPromise = (c.use.noSignedWrap && asSigned != result.number) ||
                       (c.use.noUnsignedWrap && asUnsigned >> c.resultWidth != 0);
  return breaksPromise ? kPoison : result;
}

Sample add(C c) { return wrapped(c, c.s(0) + c.s(1), c.u(0) + c.u(1)); }
Sample subtract(C c) { return wrapped(c, c.s(0) - c.s(1), c.u(0) - c.u(1)); }
Sample multiply(C c) { return wrapped(c, c.s(0) * c.s(1), c.u(0) * c.u(1)); }
Sample bitAnd(C c) { return c.integer(c.u(0) & c.u(1)); }
Sample bitOr(C c) { return c.integer(c.u(0) | c.u(1)); }
Sample bitXor(C c) { return c.integer(c.u(0) ^ c.u(1)); }
Sample minSigned(C c) { return c.integer(std::min(c.s(0), c.s(1))); }
Sample maxSigned(C c) { return c.integer(std::max(c.s(0), c.s(1))); }
Sample minUnsigned(C c) { return c.integer(std::min(c.u(0), c.u(1))); }
Sample maxUnsigned(C c) { return c.integer(std::max(c.u(0), c.u(1))); }
Sample asSigned(C c) { return wrapped(c, c.s(0), c.u(0)).state ? kPoison : c.integer(c.s(0)); }
Sample asUnsigned(C c) { return c.integer(c.u(0)); }

enum class Quotient : uint8_t { TowardZero, Up, Down, Remainder };

template <Quotient kind, bool isSigned>
Sample divide(C c) {
  __int128 a = isSigned ? c.s(0) : c.u(0), b = isSigned ? c.s(1) : c.u(1);
  if (b == 0 || (b == -1 && a == llvm::minIntN(c.width)) || (c.use.isExact && a % b != 0))
    return kUndefined;
  if (kind == Quotient::Remainder)
    return c.integer(a % b);
  bool isNegative = (a < 0) != (b < 0);
  int step = kind == Quotient::Up && !isNegative    ? 1
             : kind == Quotient::Down && isNegative ? -1
                                                    : 0;
  return c.integer(a / b + (a % b != 0 ? step : 0));
}

Sample shiftLeft(C c) {
  return c.u(1) < c.width ? wrapped(c, c.s(0) << c.u(1), c.u(0) << c.u(1)) : kPoison;
}

template <bool isSigned>
Sample shiftRight(C c) {
  if (c.u(1) >= c.width || (c.use.isExact && c.u(0) >> c.u(1) << c.u(1) != c.u(0)))
    return kPoison;
  return isSigned ? c.integer(c.s(0) >> c.u(1)) : c.integer(c.u(0) >> c.u(1));
}

Sample integerPower(C c) {
  if (c.s(1) < 0 && c.s(0) != 1 && c.s(0) != -1)
    return c.s(0) == 0 ? kUndefined : c.integer(0);
  uint64_t result = 1, base = c.in[0];
  for (uint64_t exponent = c.in[1]; exponent != 0; exponent >>= 1, base *= base)
    result *= exponent & 1 ? base : 1;
  return c.integer(result);
}

/// `relation` is a predicate less its "s", "u" or "o".
template <typename T>
bool holds(std::string_view relation, T a, T b) {
  return a < b                ? relation[0] == 'l' || relation == "ne"
         : a > b              ? relation[0] == 'g' || relation == "ne"
         : relation[1] == 'e' ? relation != "ne"
                              : relation == "eq";
}

Sample compareIntegers(C c) {
  std::string_view predicate = c.use.detail, relation = predicate.substr(predicate.size() - 2);
  return c.integer(predicate[0] == 's' ? holds(relation, c.s(0), c.s(1))
                                       : holds(relation, c.u(0), c.u(1)));
}

Sample compareFloats(C c) {
  std::string_view predicate = c.use.detail;
  if (predicate.size() != 3)
    return c.integer(predicate == "true");
  if (std::isunordered(c.f(0), c.f(1)))
    return c.integer(predicate[0] == 'u');
  return c.integer(predicate == "ord" || holds(predicate.substr(1), c.f(0), c.f(1)));
}

template <bool isMaximum, bool prefersNumbers>
Sample extremum(C c) {
  double a = c.f(0), b = c.f(1);
  if (std::isunordered(a, b))
    return c.real(std::isnan(a) == prefersNumbers ? b : a);
  if (a == b && c.in[0] != c.in[1])
    return prefersNumbers ? kUnknown : c.real(isMaximum ? 0.0 : -0.0);
  return c.real((a > b) == isMaximum ? a : b);
}

Sample clamp(C c) {
  if (std::isunordered(c.f(1), c.f(2)) || c.f(1) > c.f(2))
    return kUndefined;
  double result = std::clamp(c.f(0), c.f(1), c.f(2));
  return result == 0 || std::isnan(result) ? kUnknown : c.real(result);
}

Sample fusedMultiplyAdd(C c) {
  auto single = [&](int at) { return static_cast<float>(c.f(at)); };
  return c.real(c.use.to == F32 ? std::fma(single(0), single(1), single(2))
                                : std::fma(c.f(0), c.f(1), c.f(2)));
}

template <bool isSigned>
Sample toFloat(C c) {
  auto convert = [&](auto number) {
    return c.real(c.use.to == F32 ? static_cast<float>(number) : static_cast<double>(number));
  };
  return isSigned ? convert(c.in[0]) : convert(static_cast<uint64_t>(c.u(0)));
}

template <bool isSigned>
Sample toInteger(C c) {
  double whole = std::trunc(c.f(0)),
         end = std::ldexp(1, static_cast<int>(c.resultWidth) - isSigned);
  bool fits = whole >= (isSigned ? -end : 0) && whole < end;
  return fits ? c.integer(static_cast<__int128>(whole)) : kPoison;
}

/// No NaN is made from bits, since it could be a signalling one.
Sample bitcast(C c) {
  if (isFloat(c.use.from) == isFloat(c.use.to))
    return {c.in[0]};
  if (isFloat(c.use.from))
    return std::isnan(c.f(0)) ? kUnknown : Sample{bitsOfFloat(c.f(0), c.use.from)};
  double value = floatOfBits(c.in[0], c.use.to);
  return std::isnan(value) ? kUndefined : c.real(value);
}

Sample inexact(C) { return kUnknown; }

using enum ChainOp::Form;
using enum ChainOp::Flags;
using enum Quotient;
constexpr ElementTypeSet kInts = kIntegerOrIndexTypes, kIndex = {Index}, kReals = kFloatTypes;

// clang-format off
constexpr ChainOp kOps[] = {
  {"arith.addi", Binary, kInts, Overflow, add},          {"index.add", Binary, kIndex, None, add},
  {"arith.subi", Binary, kInts, Overflow, subtract},     {"index.sub", Binary, kIndex, None, subtract},
  {"arith.muli", Binary, kInts, Overflow, multiply},     {"index.mul", Binary, kIndex, None, multiply},
  {"arith.andi", Binary, kInts, None, bitAnd},           {"index.and", Binary, kIndex, None, bitAnd},
  {"arith.ori", Binary, kInts, None, bitOr},             {"index.or", Binary, kIndex, None, bitOr},
  {"arith.xori", Binary, kInts, None, bitXor},           {"index.xor", Binary, kIndex, None, bitXor},
  {"arith.minsi", Binary, kInts, None, minSigned},       {"index.mins", Binary, kIndex, None, minSigned},
  {"arith.maxsi", Binary, kInts, None, maxSigned},       {"index.maxs", Binary, kIndex, None, maxSigned},
  {"arith.minui", Binary, kInts, None, minUnsigned},     {"index.minu", Binary, kIndex, None, minUnsigned},
  {"arith.maxui", Binary, kInts, None, maxUnsigned},     {"index.maxu", Binary, kIndex, None, maxUnsigned},
  {"arith.shli", Shift, kInts, Overflow, shiftLeft},     {"index.shl", Shift, kIndex, None, shiftLeft},
  {"arith.shrsi", Shift, kInts, Exact, shiftRight<true>},  {"index.shrs", Shift, kIndex, None, shiftRight<true>},
  {"arith.shrui", Shift, kInts, Exact, shiftRight<false>}, {"index.shru", Shift, kIndex, None, shiftRight<false>},
  {"arith.cmpi", Compare, kInts, None, compareIntegers}, {"index.cmp", Compare, kIndex, None, compareIntegers},
  {"arith.divsi", Binary, kInts, Exact, divide<TowardZero, true>},  {"index.divs", Binary, kIndex, None, divide<TowardZero, true>},
  {"arith.divui", Binary, kInts, Exact, divide<TowardZero, false>}, {"index.divu", Binary, kIndex, None, divide<TowardZero, false>},
  {"arith.ceildivsi", Binary, kInts, None, divide<Up, true>},       {"index.ceildivs", Binary, kIndex, None, divide<Up, true>},
  {"arith.ceildivui", Binary, kInts, None, divide<Up, false>},      {"index.ceildivu", Binary, kIndex, None, divide<Up, false>},
  {"arith.floordivsi", Binary, kInts, None, divide<Down, true>},    {"index.floordivs", Binary, kIndex, None, divide<Down, true>},
  {"arith.remsi", Binary, kInts, None, divide<Remainder, true>},    {"index.rems", Binary, kIndex, None, divide<Remainder, true>},
  {"arith.remui", Binary, kInts, None, divide<Remainder, false>},   {"index.remu", Binary, kIndex, None, divide<Remainder, false>},
  {"arith.index_cast", IndexCast, kInts, None, asSigned},           {"index.casts", IndexCast, kInts, None, asSigned},
  {"arith.index_castui", IndexCast, kInts, None, asUnsigned},       {"index.castu", IndexCast, kInts, None, asUnsigned},
  {"arith.extsi", Extend, kIntegerTypes, None, asSigned},
  {"arith.extui", Extend, kIntegerTypes, None, asUnsigned},
  {"arith.trunci", Truncate, kIntegerTypes, Overflow, asSigned},
  {"arith.select", Select, kAllTypes, None, nullptr},
  {"arith.addui_extended", Extended, kInts, None, [](C c) { return c.integer((c.u(0) + c.u(1)) >> c.use.result * c.width); }},
  {"arith.mulsi_extended", Extended, kInts, None, [](C c) { return c.integer(c.s(0) * c.s(1) >> c.use.result * c.width); }},
  {"arith.mului_extended", Extended, kInts, None, [](C c) { return c.integer(c.u(0) * c.u(1) >> c.use.result * c.width); }},
  {"math.absi", Unary, kInts, None, [](C c) { return c.integer(std::max(c.s(0), -c.s(0))); }},
  {"math.ctlz", Unary, kInts, None, [](C c) { return c.integer(c.width - std::bit_width<uint64_t>(c.u(0))); }},
  {"math.cttz", Unary, kInts, None, [](C c) { return c.integer(c.u(0) ? std::countr_zero<uint64_t>(c.u(0)) : c.width); }},
  {"math.ctpop", Unary, kInts, None, [](C c) { return c.integer(std::popcount<uint64_t>(c.u(0))); }},
  {"math.ipowi", Power, kInts, None, integerPower},

  {"arith.addf", Binary, kReals, FastMath, [](C c) { return c.real(c.f(0) + c.f(1)); }},
  {"arith.subf", Binary, kReals, FastMath, [](C c) { return c.real(c.f(0) - c.f(1)); }},
  {"arith.mulf", Binary, kReals, FastMath, [](C c) { return c.real(c.f(0) * c.f(1)); }},
  {"arith.divf", Binary, kReals, FastMath, [](C c) { return c.real(c.f(0) / c.f(1)); }},
  {"arith.remf", Binary, kReals, FastMath, [](C c) { return c.real(std::fmod(c.f(0), c.f(1))); }},
  {"arith.negf", Unary, kReals, FastMath, [](C c) { return c.real(-c.f(0)); }},
  {"arith.minimumf", Binary, kReals, FastMath, extremum<false, false>},
  {"arith.maximumf", Binary, kReals, FastMath, extremum<true, false>},
  {"arith.minnumf", Binary, kReals, FastMath, extremum<false, true>},
  {"arith.maxnumf", Binary, kReals, FastMath, extremum<true, true>},
  {"arith.cmpf", Compare, kReals, FastMath, compareFloats},
  {"arith.extf", Extend, kReals, FastMath, [](C c) { return c.real(c.f(0)); }},
  {"arith.truncf", Truncate, kReals, FastMath, [](C c) { return Sample{roundedTo(c.f(0), c.use.to, c.use.detail)}; }},
  {"arith.sitofp", ToFloat, kIntegerTypes, None, toFloat<true>},
  {"arith.uitofp", ToFloat, kIntegerTypes, None, toFloat<false>},
  {"arith.fptosi", ToInteger, kReals, None, toInteger<true>},
  {"arith.fptoui", ToInteger, kReals, None, toInteger<false>},
  {"arith.bitcast", Bitcast, kIntegerOrFloatTypes, None, bitcast},
  {"math.fma", Ternary, kReals, FastMath, fusedMultiplyAdd},
  {"math.clampf", Ternary, kReals, FastMath, clamp},
  {"math.absf", Unary, kReals, FastMath, [](C c) { return c.real(std::fabs(c.f(0))); }},
  {"math.copysign", Binary, kReals, FastMath, [](C c) { return std::isnan(c.f(1)) ? kUnknown : c.real(std::copysign(c.f(0), c.f(1))); }},
  {"math.ceil", Unary, kReals, FastMath, [](C c) { return c.real(std::ceil(c.f(0))); }},
  {"math.floor", Unary, kReals, FastMath, [](C c) { return c.real(std::floor(c.f(0))); }},
  {"math.round", Unary, kReals, FastMath, [](C c) { return c.real(std::round(c.f(0))); }},
  {"math.roundeven", Unary, kReals, FastMath, [](C c) { return c.real(std::nearbyint(c.f(0))); }},
  {"math.trunc", Unary, kReals, FastMath, [](C c) { return c.real(std::trunc(c.f(0))); }},
  {"math.isnan", Test, kReals, FastMath, [](C c) { return c.integer(std::isnan(c.f(0))); }},
  {"math.isinf", Test, kReals, FastMath, [](C c) { return c.integer(std::isinf(c.f(0))); }},
  {"math.isfinite", Test, kReals, FastMath, [](C c) { return c.integer(std::isfinite(c.f(0))); }},
  {"math.isnormal", Test, kReals, FastMath, inexact},
  {"math.powf", Power, kReals, FastMath, inexact},  {"math.fpowi", Power, kReals, FastMath, inexact},
  {"math.sqrt", Unary, kReals, FastMath, inexact},  {"math.rsqrt", Unary, kReals, FastMath, inexact},
  {"math.cbrt", Unary, kReals, FastMath, inexact},  {"math.exp", Unary, kReals, FastMath, inexact},
  {"math.exp2", Unary, kReals, FastMath, inexact},  {"math.expm1", Unary, kReals, FastMath, inexact},
  {"math.log", Unary, kReals, FastMath, inexact},   {"math.log2", Unary, kReals, FastMath, inexact},
  {"math.log10", Unary, kReals, FastMath, inexact}, {"math.log1p", Unary, kReals, FastMath, inexact},
  {"math.sin", Unary, kReals, FastMath, inexact},   {"math.cos", Unary, kReals, FastMath, inexact},
  {"math.tan", Unary, kReals, FastMath, inexact},   {"math.asin", Unary, kReals, FastMath, inexact},
  {"math.acos", Unary, kReals, FastMath, inexact},  {"math.atan", Unary, kReals, FastMath, inexact},
  {"math.sinh", Unary, kReals, FastMath, inexact},  {"math.cosh", Unary, kReals, FastMath, inexact},
  {"math.tanh", Unary, kReals, FastMath, inexact},  {"math.asinh", Unary, kReals, FastMath, inexact},
  {"math.acosh", Unary, kReals, FastMath, inexact}, {"math.atanh", Unary, kReals, FastMath, inexact},
  {"math.erf", Unary, kReals, FastMath, inexact},   {"math.erfc", Unary, kReals, FastMath, inexact},
  {"math.atan2", Binary, kReals, FastMath, inexact},
};
// clang-format on

bool hasFastMath(const OpUse &use, std::string_view flag) {
  return use.fastMath == "fast" || use.fastMath.find(flag) != std::string_view::npos;
}

bool promisesSomething(const OpUse &use) {
  return use.noSignedWrap || use.noUnsignedWrap || use.isExact || hasFastMath(use, "nnan") ||
         hasFastMath(use, "ninf");
}

Sample withFastMath(const OpCall &call, Sample result, size_t operandCount) {
  const OpUse &use = call.use;
  if (promisesSomething(use) && result.state == Sample::Unknown)
    return kPoison;
  auto isRuledOut = [&](Number number) {
    auto value = std::bit_cast<double>(number);
    return (std::isnan(value) && hasFastMath(use, "nnan")) ||
           (std::isinf(value) && hasFastMath(use, "ninf"));
  };
  if (llvm::any_of(std::span(call.in).first(operandCount), isRuledOut) ||
      (isFloat(use.to) && isRuledOut(result.number)))
    return kPoison;
  if (result.state == Sample::Known && use.fastMath != "nnan" && use.fastMath != "ninf" &&
      use.fastMath != "nnan,ninf")
    result.state = Sample::Near;
  return result;
}

/// An op is defined on any operands if it is so on those at which ops trap or give poison.
Sample ofUnknownOperands(OpCall call, std::span<const Sample> operands) {
  if (promisesSomething(call.use))
    return kPoison;
  std::array<Number, 3> hazards = {0, -1, llvm::minIntN(call.width)};
  if (isFloat(call.use.from))
    hazards.fill(fromDouble(NAN));
  else if (isFloat(call.use.to))
    return call.use.op->form == Bitcast ? kUndefined : kUnknown;
  Sample::State worst = Sample::Unknown;
  for (Number first : hazards) {
    for (Number others : hazards) {
      for (auto [at, operand] : llvm::enumerate(operands))
        call.in[at] = operand.state == Sample::Known ? operand.number : at == 0 ? first : others;
      worst = std::max(worst, call.use.op->evaluate(call).state);
    }
  }
  return {0, worst};
}

Sample select(std::span<const Sample> operands) {
  if (operands[0].state == Sample::Known)
    return operands[operands[0].number != 0 ? 1 : 2];
  return {0, std::max({Sample::Unknown, operands[0].state, operands[1].state, operands[2].state})};
}

/// A small error then neither makes a zero of it, nor an infinity of its square.
bool isModerate(Number number) {
  double magnitude = std::fabs(std::bit_cast<double>(number));
  return magnitude >= 1.0 / 8 && magnitude <= 64;
}

} // namespace

std::string OpUse::flagText() const {
  if (noSignedWrap || noUnsignedWrap)
    return !noUnsignedWrap ? " overflow<nsw>"
           : noSignedWrap  ? " overflow<nsw, nuw>"
                           : " overflow<nuw>";
  return isExact ? " exact" : fastMath.empty() ? "" : fill(" fastmath<$0>", {fastMath});
}

std::span<const ChainOp> chainOps() { return kOps; }

const ChainOp &chainOpNamed(std::string_view name) {
  static const auto kByName = [] {
    llvm::StringMap<const ChainOp *> ops;
    for (const ChainOp &op : kOps)
      ops[op.name] = &op;
    return ops;
  }();
  return *kByName.at(name);
}

Sample evaluate(const OpUse &use, std::span<const Sample> operands, unsigned indexWidth) {
  if (use.op->form == Select)
    return select(operands);
  auto bitsIn = [&](ElementType type) { return type == Index ? indexWidth : widthOf(type); };
  OpCall call = {use, bitsIn(use.from), bitsIn(use.to)};
  Sample::State worst = Sample::Known;
  for (auto [at, operand] : llvm::enumerate(operands)) {
    call.in[at] = operand.number;
    worst = std::max(worst, operand.state);
  }
  if (worst >= Sample::Poison)
    return kUndefined;
  if (worst == Sample::Unknown || (worst == Sample::Near && !isFloat(use.to)))
    return ofUnknownOperands(call, operands);
  if (worst == Sample::Near && use.op->evaluate == clamp)
    return ofUnknownOperands(call, operands);
  Sample result = use.op->evaluate(call);
  if (!use.fastMath.empty() && result.state < Sample::Poison)
    result = withFastMath(call, result, operands.size());
  result.state = std::max(result.state, worst);
  if (result.state == Sample::Near && !(isFloat(use.to) && isModerate(result.number)))
    return worst == Sample::Near && promisesSomething(use) ? kPoison : kUnknown;
  return result;
}

} // namespace vksmith::generator
