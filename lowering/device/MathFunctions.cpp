// The math dialect's approximate functions. GLSL's serve f32 where Vulkan bounds their error;
// around that range come series, other formulas, and C's results for special inputs.
#include "lowering/device/Arithmetic.h"
#include "lowering/device/FloatBits.h"
#include "lowering/device/FloatGuards.h"
#include "lowering/device/Series.h"

#include <numbers>

namespace vksmith::lowering {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

/// Below this, formulas that subtract nearly equal numbers give way to series.
constexpr double kNearZero = 0.2;

template <typename Op>
Expr glsl(Expr x) {
  return markFinal(x.apply<Op>());
}

/// GLSL's function for f32, and `forDouble` for f64.
template <typename Op>
Expr glslOr(Expr x, function_ref<Expr(Expr)> forDouble) {
  return x.type().isF32() ? glsl<Op>(x) : forDouble(x);
}

Expr one(Expr x) { return x.like(1); }
Expr keepNan(Expr x, Expr result) { return x.isNan().select(x, result); }
Expr nanUnless(Expr inDomain, Expr result) { return inDomain.select(result, kNan); }

/// `unit` is the argument that doubles the result.
Expr exponential(Expr x, double unit, Expr core) {
  FloatFormat format = formatOf(x.type());
  Expr underflows = x < -(format.bias() + format.precision) * unit;
  return keepNan(
      x, (x >= (format.maxExponent() + 1) * unit).select(kInfinity, underflows.select(0, core)));
}
Expr exp(Expr x) { return exponential(x, ln2, glslOr<math::ExpOp>(x, expDouble)); }
Expr exp2(Expr x) { return exponential(x, 1, glslOr<spirv::GLExp2Op>(x, exp2Double)); }
Expr expm1(Expr x) { return (magnitude(x) < kNearZero).select(expm1NearZero(x), exp(x) - 1); }

Expr logarithm(Expr x, Expr core) {
  return nanUnless(x >= 0, x.eq(0).select(-kInfinity, x.eq(kInfinity).select(x, core)));
}
Expr log(Expr x) { return logarithm(x, glslOr<math::LogOp>(x, logDouble)); }
Expr log2(Expr x) { return logarithm(x, glslOr<spirv::GLLog2Op>(x, log2Double)); }
Expr log10(Expr x) { return log(x) * std::numbers::log10e; }
/// For |x| up to 1/3.
Expr log1pNearZero(Expr x) { return atanhNearZero(x / (x + 2)) * 2; }
Expr log1p(Expr x) { return (magnitude(x) < kNearZero).select(log1pNearZero(x), log(x + 1)); }

Expr sqrt(Expr x) {
  return nanUnless(x >= 0, (x.eq(0) | x.eq(kInfinity)).select(x, glsl<math::SqrtOp>(x)));
}

Expr rsqrt(Expr x) {
  Expr finite = x.eq(kInfinity).select(0, glsl<math::RsqrtOp>(x));
  return nanUnless(x >= 0, x.eq(0).select(withSignOf(x.like(kInfinity), x), finite));
}

Expr cbrt(Expr x) {
  Expr size = magnitude(x), root = exp2(log2(size) * (1.0 / 3));
  // One Newton step takes out the error that the logarithm's size brings in.
  root = root - (root - size / (root * root)) * (1.0 / 3);
  return ((size > 0) & (size < kInfinity)).select(withSignOf(root, x), x);
}

Expr pow(Expr x, Expr y) {
  Expr size = magnitude(x), half = y * 0.5;
  // GLSL's Pow promises nothing where it overflows.
  Expr doublings = y * log2(size);
  Expr core = x.type().isF32() ? (doublings >= 128).select(kInfinity, size.apply<spirv::GLPowOp>(y))
                               : exp2(doublings);
  Expr isExtreme = size.eq(0) | size.eq(kInfinity) | magnitude(y).eq(kInfinity);
  Expr limit = ((size > 1) ^ (y > 0)).select(0, x.like(kInfinity));
  Expr result = size.eq(1).select(1, isExtreme.select(limit, core));
  Expr isWhole = y.apply<math::FloorOp>().eq(y),
       isOdd = isWhole & half.apply<math::FloorOp>().ne(half);
  result = isOdd.select(withSignOf(result, x), result);
  Expr isInvalid = x.isNan() | y.isNan() | ((x < 0) & ~isWhole & ~isExtreme);
  return (y.eq(0) | x.eq(1)).select(1, isInvalid.select(kNan, result));
}

Expr periodic(Expr x, Expr core) { return nanUnless(magnitude(x) < kInfinity, core); }
/// For odd functions that start as x does. Vulkan bounds some only absolutely, which is useless
/// here.
Expr identityIfTiny(Expr x, Expr result) {
  return (magnitude(x) < (x.type().isF32() ? 0x1p-12 : 0x1p-27)).select(x, result);
}
Expr sin(Expr x) {
  return identityIfTiny(
      x, periodic(x, glslOr<math::SinOp>(x, [](Expr v) { return sinDouble(v, 0); })));
}
Expr cos(Expr x) {
  return periodic(x, glslOr<math::CosOp>(x, [](Expr v) { return sinDouble(v, 1); }));
}
Expr tan(Expr x) {
  return identityIfTiny(
      x, periodic(x, glslOr<math::TanOp>(x, [](Expr v) { return sin(v) / cos(v); })));
}

Expr atan(Expr x) {
  Expr finite = identityIfTiny(x, glslOr<math::AtanOp>(x, atanDouble));
  return keepNan(x, magnitude(x).eq(kInfinity).select(withSignOf(x.like(pi / 2), x), finite));
}

Expr atan2(Expr y, Expr x) {
  Expr height = magnitude(y), width = magnitude(x), isSteep = height > width;
  Expr smaller = isSteep.select(width, height), larger = isSteep.select(height, width);
  Expr slope = smaller.eq(kInfinity).select(
      1, (smaller.eq(0) | larger.eq(kInfinity)).select(0, smaller / larger));
  Expr angle = atan(slope);
  angle = isSteep.select(x.like(pi / 2) - angle, angle);
  angle = signBitIsSet(x).select(x.like(pi) - angle, angle);
  return nanUnless(~(x.isNan() | y.isNan()), withSignOf(angle, y));
}

// Not GLSL's Asin and Acos: drivers use coarse polynomials for them.
Expr cosineOfAsin(Expr x) { return sqrt((one(x) - x) * (x + 1)); }
Expr asin(Expr x) { return atan2(x, cosineOfAsin(x)); }
Expr acos(Expr x) { return atan2(cosineOfAsin(x), x); }

/// For sinh and cosh, where exp(|x|) would overflow before they do.
Expr unlessHuge(Expr size, Expr moderate) {
  Expr root = exp(size * 0.5);
  return (size < formatOf(size.type()).maxExponent() * ln2).select(moderate, root * 0.5 * root);
}
Expr sinh(Expr x) {
  Expr size = magnitude(x);
  Expr moderate = glslOr<math::SinhOp>(size, [](Expr v) { return (exp(v) - exp(-v)) * 0.5; });
  return (size < 4 * kNearZero).select(sinhNearZero(x), withSignOf(unlessHuge(size, moderate), x));
}
Expr cosh(Expr x) {
  return unlessHuge(magnitude(x),
                    glslOr<math::CoshOp>(x, [](Expr v) { return (exp(v) + exp(-v)) * 0.5; }));
}
Expr tanh(Expr x) {
  // It rounds to 1 from here on, and GLSL's formula overflows further out.
  constexpr double kSaturated = 20;
  auto fromExpm1 = [](Expr grown) { return grown / (grown + 2); };
  Expr size = magnitude(x);
  Expr moderate = glslOr<math::TanhOp>(size, [&](Expr v) { return fromExpm1(exp(v * 2) - 1); });
  Expr result = (size < kNearZero * 0.8).select(fromExpm1(expm1NearZero(size * 2)), moderate);
  return keepNan(x, withSignOf((size > kSaturated).select(1, result), x));
}

/// For asinh and acosh, where x × x could overflow and the 1 beside it no longer counts.
Expr unlessFarOut(Expr x, Expr moderate) { return (x < 0x1p28).select(moderate, log(x) + ln2); }
Expr asinh(Expr x) {
  Expr size = magnitude(x), hypotenuse = glsl<math::SqrtOp>(size * size + 1);
  Expr moderate = glslOr<math::AsinhOp>(size, [&](Expr v) { return log(v + hypotenuse); });
  return withSignOf(
      (size < kNearZero).select(atanhNearZero(size / hypotenuse), unlessFarOut(size, moderate)), x);
}
Expr acosh(Expr x) {
  Expr moderate =
      glslOr<math::AcoshOp>(x, [](Expr v) { return log1p(v - 1 + sqrt((v - 1) * (v + 1))); });
  return nanUnless(x >= 1, x.eq(1).select(0, unlessFarOut(x, moderate)));
}
Expr atanh(Expr x) {
  Expr size = magnitude(x);
  Expr moderate =
      glslOr<math::AtanhOp>(size, [](Expr v) { return log((v + 1) / (one(v) - v)) * 0.5; });
  Expr result =
      (size < kNearZero).select(atanhNearZero(size), size.eq(1).select(kInfinity, moderate));
  return nanUnless(size <= 1, withSignOf(result, x));
}

// For f32, upstream's polynomials take over from the marked op.
Expr erf(Expr x) {
  return keepNan(x, glslOr<math::ErfOp>(x, [](Expr v) { return erfDouble(v, false); }));
}
Expr erfc(Expr x) {
  return keepNan(x, glslOr<math::ErfcOp>(x, [](Expr v) { return erfDouble(v, true); }));
}

Expansion formulaFor(Operation *op, Emitter &emit) {
  static const llvm::StringMap<Expr (*)(Expr)> kUnary = {
      {"exp", exp},     {"exp2", exp2},   {"expm1", expm1}, {"log", log},     {"log2", log2},
      {"log10", log10}, {"log1p", log1p}, {"sqrt", sqrt},   {"rsqrt", rsqrt}, {"cbrt", cbrt},
      {"sin", sin},     {"cos", cos},     {"tan", tan},     {"asin", asin},   {"acos", acos},
      {"atan", atan},   {"sinh", sinh},   {"cosh", cosh},   {"tanh", tanh},   {"asinh", asinh},
      {"acosh", acosh}, {"atanh", atanh}, {"erf", erf},     {"erfc", erfc}};
  Expr x = emit(op->getOperand(0)), y = emit(op->getOperands().back());
  if (auto *function = kUnary.lookup(op->getName().stripDialect()))
    return expandTo(function(x));
  if (isa<math::SincosOp>(op))
    return Values{sin(x), cos(x)};
  if (isa<math::PowFOp>(op))
    return expandTo(pow(x, y));
  if (isa<math::Atan2Op>(op))
    return expandTo(atan2(x, y));
  return std::nullopt;
}

} // namespace

Expansion expandMathFunction(Operation *op, Emitter &emit) {
  Operation *previous = op->getPrevNode();
  Expansion results = formulaFor(op, emit);
  for (Operation *made = op->getPrevNode(); made != previous; made = made->getPrevNode())
    leaveUnguarded(made);
  return results;
}

} // namespace vksmith::lowering
