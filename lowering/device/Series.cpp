#include "lowering/device/Series.h"

#include "lowering/Rewriting.h"
#include "lowering/device/FloatBits.h"

#include <numbers>

namespace vksmith::lowering {
namespace {

using std::numbers::pi;

/// The sum of coefficient(k) × x^k. An f32 needs about half of an f64's terms.
Expr series(Expr x, int termsForDouble, function_ref<double(int)> coefficient) {
  int last = x.type().isF64() ? termsForDouble - 1 : termsForDouble / 2;
  Expr sum = x.like(coefficient(last));
  for (int k = last - 1; k >= 0; --k)
    sum = sum * x + coefficient(k);
  return sum;
}

double inverseFactorial(int n) {
  double factorial = 1;
  for (int i = 2; i <= n; ++i)
    factorial *= i;
  return 1 / factorial;
}

double alternating(int k) { return k % 2 ? -1 : 1; }

Expr nearestWhole(Expr x) { return markFinal(x.apply<math::RoundEvenOp>()); }

Expr toWord(Expr whole) { return whole.as<arith::FPToSIOp>(whole.emitter().builder.getI32Type()); }

/// x as 2^exponent × m with m near 1: returns the exponent and log(m).
std::pair<Expr, Expr> splitLogarithm(Expr x) {
  constexpr int kSubnormalShift = 54;
  constexpr int64_t kHighWordOfRootHalf = 0x3fe6a09e;
  Expr isSubnormal = x < 0x1p-1022;
  Exprs words = toWords(isSubnormal.select(x * std::ldexp(1.0, kSubnormalShift), x));
  Expr exponent = (words[1] - kHighWordOfRootHalf).ashr(20);
  Expr m = fromWords({words[0], words[1] - (exponent << 20)}, x.type());
  return {isSubnormal.select(exponent - kSubnormalShift, exponent).as<arith::SIToFPOp>(x.type()),
          atanhNearZero((m - 1) / (m + 1)) * 2};
}

/// Splits a constant so that multiples of the first part are exact.
double leadingBits(long double value, int bits) {
  return static_cast<double>(std::ldexp(std::floor(std::ldexp(value, bits)), -bits));
}

} // namespace

Expr expm1NearZero(Expr x) {
  return series(x, 13, [](int k) { return inverseFactorial(k + 1); }) * x;
}

Expr atanhNearZero(Expr x) {
  return series(x * x, 12, [](int k) { return 1.0 / (2 * k + 1); }) * x;
}

Expr sinhNearZero(Expr x) {
  return series(x * x, 9, [](int k) { return inverseFactorial(2 * k + 1); }) * x;
}

Expr expDouble(Expr x) {
  constexpr long double kLn2 = std::numbers::ln2_v<long double>;
  double high = leadingBits(kLn2, 32);
  Expr turns = nearestWhole(x * std::numbers::log2e);
  Expr rest = x - turns * high - turns * static_cast<double>(kLn2 - high);
  return scaleByPowerOfTwo(expm1NearZero(rest) + 1, toWord(turns));
}

Expr exp2Double(Expr x) {
  Expr turns = nearestWhole(x);
  return scaleByPowerOfTwo(expm1NearZero((x - turns) * std::numbers::ln2) + 1, toWord(turns));
}

Expr logDouble(Expr x) {
  auto [exponent, rest] = splitLogarithm(x);
  return exponent * std::numbers::ln2 + rest;
}

Expr log2Double(Expr x) {
  auto [exponent, rest] = splitLogarithm(x);
  return exponent + rest * std::numbers::log2e;
}

Expr sinDouble(Expr x, int quarterTurns) {
  // What the double nearest π/2 falls short by.
  constexpr double kHalfPiTail = 6.123233995736766e-17;
  double high = leadingBits(pi / 2, 30);
  Expr turns = nearestWhole(x * (2 / pi));
  Expr rest = x - turns * high - turns * (pi / 2 - high) - turns * kHalfPiTail,
       square = rest * rest;
  Expr sine =
      series(square, 9, [](int k) { return alternating(k) * inverseFactorial(2 * k + 1); }) * rest;
  Expr cosine = series(square, 10, [](int k) { return alternating(k) * inverseFactorial(2 * k); });
  Expr quadrant = toWord(turns - nearestWhole(turns * 0.25) * 4) + quarterTurns;
  Expr size = (quadrant & 1).eq(0).select(sine, cosine);
  return (quadrant & 2).eq(0).select(size, -size);
}

Expr atanDouble(Expr x) {
  Expr size = magnitude(x), isSteep = size > 1;
  Expr slope = isSteep.select(x.like(1) / size, size);
  // Each round halves the angle.
  for (int round = 0; round < 2; ++round)
    slope = slope / (markFinal((slope * slope + 1).apply<math::SqrtOp>()) + 1);
  Expr angle =
      series(slope * slope, 12, [](int k) { return alternating(k) / (2 * k + 1); }) * slope * 4;
  return withSignOf(isSteep.select(x.like(pi / 2) - angle, angle), x);
}

Expr erfDouble(Expr x, bool complement) {
  constexpr double kSeriesLimit = 2, kUnderflow = 30;
  constexpr int kFractionDepth = 40;
  Expr size = magnitude(x);
  size = (size > kUnderflow).select(kUnderflow, size);
  Expr small = series(size * size, 32,
                      [](int k) { return alternating(k) * inverseFactorial(k) / (2 * k + 1); }) *
               size * (2 * std::numbers::inv_sqrtpi);
  // Laplace's continued fraction for erfc.
  Expr denominator = size;
  for (int k = kFractionDepth; k > 0; --k)
    denominator = size + x.like(k / 2.0) / denominator;
  Expr tail = expDouble(-(size * size)) * std::numbers::inv_sqrtpi / denominator;
  Expr isSmall = size < kSeriesLimit;
  if (!complement)
    return withSignOf(isSmall.select(small, x.like(1) - tail), x);
  Expr upper = isSmall.select(x.like(1) - small, tail);
  return (x < 0).select(x.like(2) - upper, upper);
}

} // namespace vksmith::lowering
