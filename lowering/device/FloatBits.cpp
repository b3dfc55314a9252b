#include "lowering/device/FloatBits.h"

#include "support/Debug.h"

namespace vksmith::lowering {
namespace {

constexpr int64_t kSignBit = INT32_MIN;

Expr withHighWord(Expr x, function_ref<Expr(Expr)> change) {
  Exprs words = toWords(x);
  words.back() = x.width() < 32 ? change(words.back() << (32 - x.width())).lshr(32 - x.width())
                                : change(words.back());
  return fromWords(words, x.type());
}

/// The high word of +Inf.
int64_t infinityWord(Type type) {
  return static_cast<int64_t>(formatOf(type).exponentMask() << (64 - widthOf(type)) >> 32);
}

/// Below `infinityWord` for a finite number, and above it for NaN.
Expr sizeWord(Expr x) {
  if (x.width() <= 32)
    return highWord(x) & ~kSignBit;
  Exprs words = toWords(x);
  return (words[1] & ~kSignBit) | words[0].ne(0).resize(words[1].type());
}

/// What to add to `kept` when `dropped` is cut off below it. `half` is half a unit of `kept`.
Expr roundsUp(arith::RoundingMode mode, Expr kept, Expr dropped, Expr half, Expr negative) {
  switch (mode) {
  case arith::RoundingMode::to_nearest_even:
    return (dropped + (kept & 1)).sgt(half);
  case arith::RoundingMode::to_nearest_away:
    return dropped.sge(half);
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
    return {value.resize(word), value.lshr(32).resize(word)};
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

Expr highWord(Expr value) {
  Expr word = toWords(value).back();
  return value.width() < 32 ? word << (32 - value.width()) : word;
}

Expr flipOrder(Expr word) { return word ^ (word.ashr(31) & ~kSignBit); }

Expr magnitude(Expr x) {
  return withHighWord(x, [](Expr high) { return high & ~kSignBit; });
}

Expr signBitIsSet(Expr x) { return highWord(x).slt(0); }

Expr withSignOf(Expr x, Expr sign) {
  return withHighWord(x,
                      [&](Expr high) { return (high & ~kSignBit) | (highWord(sign) & kSignBit); });
}

Expr isFiniteByBits(Expr x) { return (highWord(x) & ~kSignBit).slt(infinityWord(x.type())); }
Expr isInfiniteByBits(Expr x) { return sizeWord(x).eq(infinityWord(x.type())); }
Expr isNanByBits(Expr x) { return sizeWord(x).sgt(infinityWord(x.type())); }

Expr isBelowByBits(Expr a, Expr b) {
  Expr left = highWord(a), right = highWord(b);
  Expr isBelow = flipOrder(left).slt(flipOrder(right));
  if (a.width() > 32) {
    // The low words decide a tie, the other way round among negative numbers.
    Expr sign = left.ashr(31);
    isBelow = isBelow | (left.eq(right) & (toWords(a)[0] ^ sign).ult(toWords(b)[0] ^ sign));
  }
  return isBelow & ~(isNanByBits(a) | isNanByBits(b));
}

Expr powerOfTwo(Expr exponent, Type type) {
  FloatFormat format = formatOf(type);
  Expr high = (exponent + format.bias()) << format.fractionBits() % 32;
  return format.width() == 64 ? fromWords({exponent.like(0), high}, type) : fromWords(high, type);
}

Expr scaleByPowerOfTwo(Expr x, Expr exponent) {
  Expr half = exponent.ashr(1);
  return x * powerOfTwo(half, x.type()) * powerOfTwo(exponent - half, x.type());
}

Expr decodeNarrowFloat(Expr bits, Type narrow) {
  constexpr FloatFormat kSingle = formatOf(ElementType::F32);
  FloatFormat format = formatOf(narrow);
  Type f32 = bits.emitter().builder.getF32Type();
  int spareBits = kSingle.precision - format.precision;
  if (format.kind == FloatFormat::Kind::Scale)
    return bits.eq(format.nanBits())
        .select(kSingle.nanBits(), (bits << spareBits).apply<arith::MaxSIOp>(1 << (spareBits - 1)))
        .bitsAs(f32);
  if (format.exponentBits == kSingle.exponentBits)
    return (bits << spareBits).bitsAs(f32);
  int leastExponent = format.minExponent() - format.fractionBits();
  VKSMITH_ASSERT(leastExponent >= kSingle.minExponent(), "its subnormals are normal in f32");
  Expr absolute = bits & (format.signMask() - 1), shifted = absolute << spareBits;
  Expr subnormal = (absolute.as<arith::SIToFPOp>(f32) * std::ldexp(1.0, leastExponent)).bits();
  int rebias = (kSingle.bias() - format.bias()) << kSingle.fractionBits();
  Expr normal = format.largestBits() + 1 == format.signMask()
                    ? shifted + rebias
                    : absolute.sge(format.largestBits() + 1)
                          .select(shifted | kSingle.exponentMask(), shifted + rebias);
  Expr single = absolute.slt(format.fractionMask() + 1).select(subnormal, normal) |
                (bits & format.signMask()) << (kSingle.width() - format.width());
  if (format.kind == FloatFormat::Kind::NanForNegativeZero)
    single = bits.eq(format.nanBits()).select(kSingle.nanBits(), single);
  return single.bitsAs(f32);
}

/// From an f32. It has no zero, so what is too small becomes its least number.
static Expr roundToScale(Expr x, FloatFormat to, arith::RoundingMode mode) {
  constexpr int kFraction = formatOf(ElementType::F32).fractionBits(), kUnit = 1 << kFraction;
  using Mode = arith::RoundingMode;
  Expr bits = x.bits(), absolute = bits & INT32_MAX;
  int added = mode == Mode::upward ? kUnit - 1 : 0;
  if (mode == Mode::to_nearest_even || mode == Mode::to_nearest_away)
    added = kUnit / 2;
  // The least number is a denormal of f32, half a unit below the next.
  Expr unrounded =
      absolute.slt(kUnit).select((absolute * 2 - kUnit).apply<arith::MaxSIOp>(0), absolute);
  Expr isNan =
      absolute.sge(formatOf(ElementType::F32).exponentMask()) | (bits.slt(0) & absolute.ne(0));
  return isNan.select(to.nanBits(), (unrounded + added).lshr(kFraction));
}

Expr roundToBits(Expr x, Type narrow, arith::RoundingMode mode) {
  FloatFormat from = formatOf(x.type()), to = formatOf(narrow);
  VKSMITH_ASSERT(to.precision < from.precision && to.width() <= 32, "it narrows, into one word");
  if (to.kind == FloatFormat::Kind::Scale)
    return roundToScale(x, to, mode);
  int64_t wideFraction = from.fractionBits(), narrowFraction = to.fractionBits();
  int64_t rebias = from.bias() - to.bias();
  int64_t wideInfinity = from.exponentMask(), narrowInfinity = to.largestBits() + 1;
  int64_t hiddenBit = int64_t{1} << wideFraction;

  Expr bits = x.bits(), negative = bits.slt(0), absolute = bits & llvm::maxIntN(x.width());
  // With the narrow type's bias, rounding can carry from the fraction into the exponent. Past
  // the largest finite value, all-ones below infinity round as such a value must.
  Expr exponent = absolute.lshr(wideFraction) - rebias;
  Expr normal = (absolute - (rebias << wideFraction))
                    .apply<arith::MinSIOp>((narrowInfinity << (wideFraction - narrowFraction)) - 1);
  Expr significand = absolute.eq(0).select(0, (absolute & (hiddenBit - 1)) | hiddenBit);
  Expr isNormal = exponent.sgt(rebias == 0 ? -1 : 0);
  Expr unrounded = isNormal.select(normal, significand);
  Expr subnormalShift = (exponent.like(wideFraction - narrowFraction + 1) - exponent)
                            .apply<arith::MinSIOp>(wideFraction + 2);
  Expr shift = isNormal.select(wideFraction - narrowFraction, subnormalShift);

  Expr kept = unrounded.lshr(shift), half = shift.like(1) << (shift - 1);
  Expr rounded =
      kept + roundsUp(mode, kept, unrounded - (kept << shift), half, negative).resize(kept.type());
  Expr special = absolute.eq(wideInfinity).select(narrowInfinity, kept.like(to.nanBits()));
  Type word = x.emitter().builder.getI32Type();
  Expr result = absolute.sge(wideInfinity).select(special, rounded).resize(word);
  if (to.kind == FloatFormat::Kind::Finite)
    result = result.apply<arith::MinSIOp>(to.largestBits());
  if (to.kind == FloatFormat::Kind::NanForNegativeZero)
    negative = negative & result.ne(0);
  return result | negative.resize(word) << (widthOf(narrow) - 1);
}

} // namespace vksmith::lowering
