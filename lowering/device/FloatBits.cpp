#include "lowering/device/FloatBits.h"

namespace vksmith::lowering {
namespace {

constexpr int64_t kSignBit = INT32_MIN;

Expr withHighWord(Expr x, function_ref<Expr(Expr)> change) {
  Exprs words = toWords(x);
  words.back() = change(words.back());
  return fromWords(words, x.type());
}

/// What to add to `kept` when `dropped` is cut off below it. `half` is half a unit of `kept`.
Expr roundsUp(arith::RoundingMode mode, Expr kept, Expr dropped, Expr half, Expr negative) {
  switch (mode) {
  case arith::RoundingMode::to_nearest_even:
    return dropped + (kept & 1) > half;
  case arith::RoundingMode::to_nearest_away:
    return dropped >= half;
  case arith::RoundingMode::upward:
    return dropped.ne(0) & ~negative;
  case arith::RoundingMode::downward:
    return dropped.ne(0) & negative;
  case arith::RoundingMode::toward_zero:
    break;
  }
  return negative.like(0);
}

} // namespace

Exprs toWords(Expr value) {
  Emitter &emit = value.emitter();
  Type word = emit.builder.getI32Type();
  if (value.width() <= 32)
    return {(value.isFloat() ? value.bits() : value).resize(word)};
  if (!value.isFloat())
    return {value.resize(word), (value >> 32).resize(word)};
  Value pair = emit.create<spirv::BitcastOp>(VectorType::get(2, word), Value(value));
  return {emit(emit.create<spirv::CompositeExtractOp>(pair, ArrayRef{0})),
          emit(emit.create<spirv::CompositeExtractOp>(pair, ArrayRef{1}))};
}

Expr fromWords(ArrayRef<Expr> words, Type type) {
  Emitter &emit = words[0].emitter();
  if (!isa<FloatType>(type))
    return widthOf(type) <= 32 ? words[0].resize(type)
                               : words[0].resize(type) | words[1].resize(type) << 32;
  if (widthOf(type) <= 32)
    return words[0].resize(emit.builder.getIntegerType(widthOf(type))).bitsAs(type);
  Value pair = emit.create<spirv::CompositeConstructOp>(VectorType::get(2, words[0].type()),
                                                        Values{words[0], words[1]});
  return emit(emit.create<spirv::BitcastOp>(type, pair));
}

Expr magnitude(Expr x) {
  return withHighWord(x, [](Expr high) { return high & ~kSignBit; });
}

Expr signBitIsSet(Expr x) { return toWords(x).back() < 0; }

Expr withSignOf(Expr x, Expr sign) {
  return withHighWord(
      x, [&](Expr high) { return (high & ~kSignBit) | (toWords(sign).back() & kSignBit); });
}

Expr powerOfTwo(Expr exponent, Type type) {
  Expr high = (exponent + exponentBias(type)) << fractionBits(type) % 32;
  return type.isF64() ? fromWords({exponent.like(0), high}, type) : fromWords(high, type);
}

Expr scaleByPowerOfTwo(Expr x, Expr exponent) {
  Expr half = exponent.apply<arith::ShRSIOp>(1);
  return x * powerOfTwo(half, x.type()) * powerOfTwo(exponent - half, x.type());
}

Expr decodeHalf(Expr bits) {
  Type f32 = bits.emitter().builder.getF32Type();
  Expr absolute = bits & 0x7fff, shifted = absolute << 13;
  Expr subnormal = (absolute.as<arith::SIToFPOp>(f32) * 0x1p-24).bits();
  Expr normal = (absolute >= 0x7c00).select(shifted | 0x7f800000, shifted + ((127 - 15) << 23));
  return ((absolute < 0x400).select(subnormal, normal) | (bits & 0x8000) << 16).bitsAs(f32);
}

Expr roundToBits(Expr x, Type narrow, arith::RoundingMode mode) {
  int64_t wideFraction = fractionBits(x.type()), narrowFraction = fractionBits(narrow);
  int64_t rebias = exponentBias(x.type()) - exponentBias(narrow);
  int64_t wideInfinity = (2 * exponentBias(x.type()) + 1) << wideFraction;
  int64_t narrowInfinity = (2 * exponentBias(narrow) + 1) << narrowFraction;
  int64_t hiddenBit = int64_t{1} << wideFraction;

  Expr bits = x.bits(), negative = bits < 0, absolute = bits & llvm::maxIntN(x.width());
  // With the narrow type's bias, rounding can carry from the fraction into the exponent. Past
  // the largest finite value, all-ones below infinity round as such a value must.
  Expr exponent = (absolute >> wideFraction) - rebias;
  Expr normal = (absolute - (rebias << wideFraction))
                    .apply<arith::MinSIOp>((narrowInfinity << (wideFraction - narrowFraction)) - 1);
  Expr significand = absolute.eq(0).select(0, (absolute & (hiddenBit - 1)) | hiddenBit);
  Expr isNormal = exponent > 0;
  Expr unrounded = isNormal.select(normal, significand);
  Expr subnormalShift = (exponent.like(wideFraction - narrowFraction + 1) - exponent)
                            .apply<arith::MinSIOp>(wideFraction + 2);
  Expr shift = isNormal.select(wideFraction - narrowFraction, subnormalShift);

  Expr kept = unrounded >> shift, half = shift.like(1) << (shift - 1);
  Expr rounded =
      kept + roundsUp(mode, kept, unrounded - (kept << shift), half, negative).resize(kept.type());
  Expr special =
      absolute.eq(wideInfinity)
          .select(narrowInfinity, kept.like(narrowInfinity | int64_t{1} << (narrowFraction - 1)));
  Type word = x.emitter().builder.getI32Type();
  return (absolute >= wideInfinity).select(special, rounded).resize(word) |
         negative.resize(word) << (widthOf(narrow) - 1);
}

} // namespace vksmith::lowering
