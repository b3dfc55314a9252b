#include "target/ElementType.h"

#include <gtest/gtest.h>

#include <bit>
#include <limits>

namespace vksmith {
namespace {

using enum ElementType;
using enum Feature;

Target targetWithout(FeatureSet hidden) { return {FeatureSet::all().without(hidden)}; }

ElementTypeSet typesThat(bool (*holds)(ElementType, const Target &), FeatureSet hidden) {
  return ElementTypeSet::where(
      [&](ElementType type) { return holds(type, targetWithout(hidden)); });
}

TEST(EnumSet, SpansSeveralWords) {
  enum class Many : uint8_t { First = 0, Middle = 32, Last = 199 };
  using Set = EnumSet<Many, 200>;
  constexpr Set kEnds = {Many::First, Many::Last};
  EXPECT_FALSE(kEnds.has(Many::Middle));
  EXPECT_TRUE(Set::all().hasAll(kEnds));
  EXPECT_FALSE(kEnds.hasAny({Many::Middle}));
  EXPECT_EQ(kEnds.without({Many::First}), Set{Many::Last});
  EXPECT_EQ((kEnds | Set{Many::Middle}) & (Set{Many::Middle}), Set{Many::Middle});
  EXPECT_EQ(Set::fromWords(kEnds.toWords()), kEnds);
  EXPECT_EQ(Set::fromWords(std::vector<uint32_t>{1}), Set{Many::First});
  EXPECT_EQ(Set::fromWords(std::vector<uint32_t>(9, ~0U)), Set::all());
}

TEST(Feature, IsFoundByItsName) {
  FeatureSet::all().forEach(
      [](Feature feature) { EXPECT_EQ(featureNamed(nameOf(feature)), feature); });
  EXPECT_FALSE(featureNamed("int7"));
}

TEST(Feature, KeepsItsStoredBit) {
  std::string names;
  FeatureSet::fromWords(std::vector<uint32_t>{(1U << 26) - 1}).forEach([&](Feature feature) {
    names.append(nameOf(feature)).append(" ");
  });
  EXPECT_EQ(names, "int8 int16 int64 float16 float64 storage8 storage16 int64-atomics "
                   "variable-pointers subgroup-basic subgroup-vote subgroup-arithmetic "
                   "subgroup-ballot subgroup-shuffle subgroup-shuffle-relative subgroup-clustered "
                   "subgroup-extended-types specials16 specials32 specials64 nearest16 nearest32 "
                   "nearest64 denormals16 denormals32 denormals64 ");
}

TEST(Target, ReadsTheWordsOfTheFirstRelease) {
  std::vector<uint32_t> words = {0b100001, 4, 2, 8, 128, 64, 32, 256, 16384};
  Target target = {{Int8, Storage8}, 4, 2, 8, {128, 64, 32}, 256, 16384};
  EXPECT_EQ(Target::fromWords(words), target);
  EXPECT_EQ(Target::fromWords(target.toWords()), target);
  EXPECT_NE(target, Target());
  EXPECT_FALSE(Target::fromWords(std::span(words).first(8)));
  EXPECT_FALSE(Target::fromWords(std::vector<uint32_t>(100)));
}

TEST(ElementType, IsListedFromNarrowToWide) {
  EXPECT_EQ(inListingOrder(kAllTypes), (std::vector{I1, I8, I16, I32, I64, Index, F16, F32, F64}));
}

TEST(ElementType, IsFoundByNameWidthOrFormat) {
  kAllTypes.forEach([](ElementType type) { EXPECT_EQ(elementTypeNamed(nameOf(type)), type); });
  kIntegerTypes.forEach([](ElementType type) { EXPECT_EQ(integerOfWidth(widthOf(type)), type); });
  kFloatTypes.forEach([](ElementType type) { EXPECT_EQ(floatOfFormat(formatOf(type)), type); });
  EXPECT_FALSE(elementTypeNamed("i7"));
}

TEST(ElementType, HasTheHostsFloatFormats) {
  using Double = std::numeric_limits<double>;
  EXPECT_EQ(formatOf(F64).precision, Double::digits);
  EXPECT_EQ(formatOf(F64).minExponent(), Double::min_exponent - 1);
  EXPECT_EQ(formatOf(F64).maxExponent(), Double::max_exponent - 1);
  EXPECT_EQ(formatOf(F64).exponentMask(), std::bit_cast<uint64_t>(Double::infinity()));
  EXPECT_EQ(formatOf(F32).signMask(), std::bit_cast<uint32_t>(-0.0F));
  EXPECT_EQ(formatOf(F32).fractionMask(), 0x7fffffU);
  EXPECT_EQ(formatOf(F16).exponentMask(), 0x7c00U);
}

TEST(ElementType, HasTheFloatControlsOfItsWidth) {
  kFloatTypes.forEach([](ElementType type) {
    auto [specials, nearest, denormals] = *floatControlsOf(type);
    for (Feature feature : {specials, nearest, denormals})
      EXPECT_EQ(spirvRequirementOf(feature).floatControl->width, widthOf(type));
  });
  EXPECT_TRUE(preservesSpecials(F16, {PreserveSpecials16}));
  EXPECT_FALSE(roundsToNearest(F16, {RoundToNearest32}));
}

TEST(ElementType, TellsEmulationFromPacking) {
  using Types = ElementTypeSet;
  EXPECT_EQ(typesThat(isEmulated, FeatureSet::all()), (Types{I8, I16, I64, F16, F64}));
  EXPECT_EQ(typesThat(isEmulated, {Int16, Int64}), (Types{I16, F16, I64}));
  EXPECT_EQ(typesThat(lacksArithmetic, {Int16}), Types{I16});
  EXPECT_EQ(typesThat(isEmulated, {Storage8, Storage16}), Types());
  EXPECT_EQ(typesThat(lacksStorage, {Storage8}), (Types{I1, I8}));
  EXPECT_EQ(typesThat(isHeldInWords, {Int8, Storage16, Int64}), (Types{I8, I16, F16}));
}

} // namespace
} // namespace vksmith
