// The conversions of every small float, against LLVM's APFloat.
#include "conformance/reference/floats/Floats.h"
#include "support/FloatSemantics.h"

#include <gtest/gtest.h>

namespace vksmith::reference::floats {
namespace {

using llvm::APFloat;

constexpr std::pair<Rounding, llvm::RoundingMode> kModes[] = {
    {Rounding::Default, APFloat::rmNearestTiesToEven},
    {Rounding::Downward, APFloat::rmTowardNegative},
    {Rounding::Upward, APFloat::rmTowardPositive},
    {Rounding::TowardZero, APFloat::rmTowardZero},
    {Rounding::NearestAway, APFloat::rmNearestTiesToAway}};

APFloat floatOf(Format format, uint64_t bits) {
  return {semanticsOf(formatOf(format)), llvm::APInt(widthOf(format), bits)};
}

/// The witness is APFloat's result, and no other number is permitted unless the result is open.
testing::AssertionResult convertsAsApFloat(Format from, uint64_t bits, Format to, size_t mode) {
  Rules rules;
  rules.promises.floats.fill({.preservesDenormals = true});
  rules.promises.keepsFloatMeaning = true;
  APFloat want = floatOf(from, bits);
  // APFloat makes an infinity of the NaN of f8E8M0FNU, which has no fraction.
  bool losesInfo = false, wasNan = want.isNaN();
  want.convert(semanticsOf(formatOf(to)), kModes[mode].second, &losesInfo);
  if (wasNan)
    want = APFloat::getNaN(want.getSemantics());
  uint64_t wantBits = want.bitcastToAPInt().getZExtValue();
  Value got = convert(fromBits(from, bits), to, kModes[mode].first, rules);
  if ((want.isNaN() ? floatOf(to, got.bits).isNaN() : got.bits == wantBits) &&
      (isOpen(got) || (isExact(got) && permits(got, wantBits))))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << describeBits(from, bits) << " in mode " << mode << " gives "
         << describeBits(to, got.bits) << " within " << describePermitted(got) << ", and not "
         << describeBits(to, wantBits);
}

class SmallFloat : public testing::TestWithParam<ElementInfo> {};

TEST_P(SmallFloat, EveryValueWidens) {
  for (uint64_t bits = 0; bits >> GetParam().width == 0; ++bits)
    for (Format wide : {Format::F32, Format::F64})
      ASSERT_TRUE(convertsAsApFloat(GetParam().type, bits, wide, 0));
}

/// Each value and each tie of a small float is an f32 whose low 15 bits are zero. Between two of
/// those nothing changes, so they and their neighbours stand for every f32.
TEST_P(SmallFloat, EverySingleNarrows) {
  FloatFormat format = GetParam().format;
  const uint64_t step = uint64_t{1} << (format.width() > 8 ? 15 : 17);
  for (uint64_t edge = 0; edge >> 32 == 0; edge += step)
    for (uint64_t bits : {edge, edge + 1, edge + step - 1}) {
      APFloat source = floatOf(Format::F32, bits);
      // APFloat has no answer where the format has no NaN or infinity, or no sign.
      if ((!source.isFinite() && format.kind == FloatFormat::Kind::Finite) ||
          (source.isNegative() && format.kind == FloatFormat::Kind::Scale))
        continue;
      for (size_t mode = 0; mode < std::size(kModes); ++mode)
        ASSERT_TRUE(convertsAsApFloat(Format::F32, bits, GetParam().type, mode));
    }
}

INSTANTIATE_TEST_SUITE_P(All, SmallFloat, testing::ValuesIn(kSmallFloatTable),
                         [](const auto &row) { return std::string(row.param.name); });

} // namespace
} // namespace vksmith::reference::floats
