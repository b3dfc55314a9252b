#include "conformance/reference/floats/Functions.h"
#include "conformance/reference/floats/Range.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace vksmith::reference::floats {
namespace {

using enum ElementType;
using Kind = Integer::Kind;
constexpr unsigned kOeq = 1, kOlt = 4, kUne = 13;

Rules rulesWith(bool specials, bool nearest, bool keepsMeaning, uint8_t fastMath = 0) {
  Rules rules;
  rules.promises.floats.fill({specials, nearest});
  rules.promises.keepsFloatMeaning = keepsMeaning;
  rules.fastMath = fastMath;
  return rules;
}
const Rules kOurs = rulesWith(true, true, true), kBare = rulesWith(false, false, true),
            kStock = rulesWith(false, false, false), kHost = {.promises = {}, .host = true};

Value f32(double number) { return fromDouble(F32, number); }
bool allows(const Value &value, double got) { return permits(value, encode(value.format, got)); }

Value call(std::string_view op, const std::vector<double> &numbers, const Rules &rules = kOurs,
           Format format = F32) {
  std::vector<Value> operands;
  operands.reserve(numbers.size());
  for (double number : numbers)
    operands.push_back(fromDouble(format, number));
  return findFunction(op)->evaluate(operands.data(), rules);
}

std::string permitted(std::string_view op, const std::vector<double> &numbers,
                      const Rules &rules = kOurs, Format format = F32) {
  return describePermitted(call(op, numbers, rules, format));
}

TEST(Formats, EveryHalfSurvivesARoundTrip) {
  for (uint64_t bits = 0; bits < 0x10000; ++bits)
    if (!std::isnan(decode(F16, bits)))
      ASSERT_EQ(encode(F16, decode(F16, bits)), bits);
  EXPECT_EQ(decode(F16, 0x3c01), 1 + 0x1p-10);
  EXPECT_EQ(encode(F16, 65519.9), 0x7bffU);
  EXPECT_EQ(encode(F16, 65520), 0x7c00U);
  EXPECT_EQ(describeBits(F32, 0x3fc00000), "1.5 (0x3fc00000)");
}

TEST(Arithmetic, RoundsToEitherNeighbourUnlessPinned) {
  EXPECT_EQ(permitted("arith.addf", {1, 0x1p-30}), "1");
  EXPECT_EQ(permitted("arith.addf", {1, 0x1p-100}, kBare), "[1, 1.00000012]");
  EXPECT_EQ(permitted("arith.subf", {1, 0x1p-100}, kBare, F64), "[0.99999999999999989, 1]");
  EXPECT_EQ(permitted("arith.mulf", {3, 5}, kBare), "15");
}

TEST(Arithmetic, DenormalsMayFlush) {
  EXPECT_TRUE(allows(call("arith.mulf", {0x1p-130, 0x1p100}), 0));
  EXPECT_TRUE(allows(call("arith.mulf", {0x1p-130, 0x1p100}), 0x1p-30));
  EXPECT_TRUE(allows(call("arith.mulf", {0x1p-126, 1 - 0x1p-24}), 0));
  EXPECT_FALSE(allows(f32(0x1p-130), 0));
  EXPECT_TRUE(allows(call("arith.minimumf", {0, 0x1p-130}), 0x1p-130));
  EXPECT_EQ(permitted("math.floor", {-0x1p-130}), "[-1, 0]");
}

TEST(Arithmetic, DenormPreserveCoversItsOwnOpsAndWidth) {
  for (Rules rules : {kOurs, kStock}) {
    rules.promises.floatsOf(F32).preservesDenormals = true;
    const auto isOnly = [&](const char *op, const std::vector<double> &numbers, double result) {
      const Value value = call(op, numbers, rules);
      return isExact(value) && allows(value, result);
    };
    EXPECT_TRUE(isOnly("arith.addf", {0x1p-140, 0x1p-140}, 0x1p-139));
    EXPECT_TRUE(isOnly("arith.mulf", {0x1p-130, 0x1p100}, 0x1p-30));
    EXPECT_TRUE(isOnly("math.fma", {0x1p-70, 0x1p-70, 0x1p-149}, 0x1p-140 + 0x1p-149));
    EXPECT_TRUE(isOnly("arith.maximumf", {0, 0x1p-130}, 0x1p-130));
    EXPECT_EQ(compare(kOeq, f32(0x1p-140), f32(0), rules).kind, Kind::Known);
    const Value halfOfLeast = call("arith.mulf", {0x1p-149, 0.5}, rules);
    EXPECT_TRUE(allows(halfOfLeast, 0) && !allows(halfOfLeast, 0x1p-140));

    EXPECT_TRUE(allows(call("arith.divf", {0x1p-130, 1}, rules), 0));
    EXPECT_TRUE(allows(call("math.floor", {-0x1p-130}, rules), 0));
    EXPECT_TRUE(allows(call("arith.addf", {0x1p-20, 0x1p-20}, rules, F16), 0));
  }
}

TEST(Conversions, FromIntegersKeepSpecialsOnlyUnderOurLowering) {
  const Rules outside = rulesWith(true, true, false);
  EXPECT_EQ(describePermitted(fromInteger(0, true, F32, kOurs)), "0");
  EXPECT_EQ(describePermitted(fromInteger(0, true, F32, outside)), "[-0, 0]");
  EXPECT_EQ(describePermitted(fromInteger(70000, true, F16, kOurs)), "inf");
  EXPECT_EQ(describePermitted(fromInteger(70000, true, F16, outside)), "anything");
}

TEST(Arithmetic, SpecialsNeedTheirPromise) {
  EXPECT_EQ(permitted("arith.subf", {kInfinity, kInfinity}), "NaN");
  EXPECT_EQ(permitted("arith.mulf", {-1, 0}), "-0");
  EXPECT_EQ(permitted("arith.divf", {-1, 0}), "-inf");
  EXPECT_EQ(permitted("arith.mulf", {1e30, 1e30}), "inf");
  EXPECT_EQ(permitted("arith.mulf", {1e30, 1e30}, kBare), "anything");
  EXPECT_EQ(permitted("arith.mulf", {-1, 0}, kBare), "[-0, 0]");
  EXPECT_EQ(permitted("math.absf", {-kInfinity}, rulesWith(true, true, false)), "anything");
  EXPECT_TRUE(isPoison(call("arith.divf", {0, 0}, rulesWith(true, true, true, NoNan))));
  EXPECT_TRUE(isPoison(call("arith.addf", {kInfinity, 1}, rulesWith(true, true, true, NoInf))));
}

TEST(Arithmetic, DivisionHasItsUlpsAndItsRange) {
  const Value quotient = call("arith.divf", {3, 2});
  EXPECT_TRUE(allows(quotient, 1.5 + 2 * 0x1p-23));
  EXPECT_FALSE(allows(quotient, 1.5 + 4 * 0x1p-23));
  EXPECT_TRUE(allows(call("arith.divf", {3, 2}, kOurs, F64), 1.5 + 2 * 0x1p-23));
  EXPECT_EQ(permitted("arith.divf", {1, 0x1p127}), "anything");
  EXPECT_EQ(permitted("arith.divf", {3, 2}, kHost), "1.5");
}

TEST(Arithmetic, ExactFunctions) {
  EXPECT_EQ(permitted("arith.remf", {-7, 3}), "-1");
  EXPECT_EQ(permitted("arith.remf", {3, 3}), "0");
  EXPECT_TRUE(allows(call("arith.remf", {3, 3}, kStock), 3));
  EXPECT_FALSE(allows(call("arith.remf", {-7, 3}, kStock), 2));
  EXPECT_EQ(permitted("arith.minimumf", {0.0, -0.0}), "-0");
  EXPECT_EQ(permitted("arith.maxnumf", {0.0, -0.0}), "[-0, 0]");
  EXPECT_EQ(permitted("arith.maximumf", {NAN, 1}), "NaN");
  EXPECT_EQ(permitted("arith.maxnumf", {NAN, 1}), "1");
  EXPECT_EQ(permitted("math.round", {-2.5}), "-3");
  EXPECT_EQ(permitted("math.roundeven", {2.5}), "2");
  EXPECT_EQ(permitted("math.copysign", {2, -0.0}), "-2");
  EXPECT_EQ(permitted("math.clampf", {5, 1, 3}), "3");
  EXPECT_EQ(permitted("math.fma", {3, 5, 2}), "17");
  EXPECT_EQ(describePermitted(powi(f32(-3), 5, kOurs)), "-243");
}

TEST(Math, KeepsToVulkansBounds) {
  struct Case {
    const char *op;
    double x, truth, bound;
  };
  for (const auto &[op, x, truth, bound] : {Case{"math.exp2", 10.5, std::exp2(10.5), 24 * 0x1p-13},
                                            {"math.log", 1.5, std::log(1.5), 0x1p-21},
                                            {"math.log2", 1000, std::log2(1000), 3 * 0x1p-20},
                                            {"math.rsqrt", 0.4375, 1.511857892, 2 * 0x1p-23},
                                            {"math.sin", 3, std::sin(3), 0x1p-11},
                                            {"math.atan", 1, std::atan(1), 4096 * 0x1p-24}}) {
    const Value value = call(op, {x});
    EXPECT_TRUE(allows(value, truth + bound) && allows(value, truth - bound)) << op;
    EXPECT_FALSE(allows(value, truth + 2 * bound) || allows(value, truth - 2 * bound)) << op;
  }
  EXPECT_EQ(permitted("math.sin", {4}), "anything");
  EXPECT_EQ(permitted("math.tanh", {100}, kStock), "anything");
  EXPECT_TRUE(allows(call("math.tanh", {1e-10}), 0));
}

TEST(Math, EveryFunctionHasANarrowBoundOnOrdinaryOperands) {
  for (const Function &function : mathFunctions())
    for (const Rules &rules : {kOurs, kStock}) {
      const Value value =
          call(function.name, {function.name == "math.acosh" ? 1.5 : 0.7, 1.3}, rules);
      EXPECT_LT(rangeOf(value).high - rangeOf(value).low, 0.004) << function.name;
    }
}

TEST(Math, SpecialResultsAreOursAlone) {
  EXPECT_EQ(permitted("math.log", {0}), "-inf");
  EXPECT_EQ(permitted("math.sqrt", {-1}), "NaN");
  EXPECT_EQ(permitted("math.sqrt", {0}), "[-0, 0]");
  EXPECT_EQ(permitted("math.exp", {100}), "inf");
  EXPECT_EQ(permitted("math.powf", {0, 0}), "1");
  EXPECT_EQ(permitted("math.powf", {-2, 0.5}), "NaN");
  EXPECT_EQ(permitted("math.tanh", {-kInfinity}), "-1");
  EXPECT_EQ(permitted("math.log", {0}, kStock), "anything");
  EXPECT_EQ(permitted("math.asin", {1 + 1e-12}, kOurs, F64), "anything");
}

TEST(Conversions, RoundAsTold) {
  const auto truncated = [](double number, Rounding rounding, const Rules &rules = kOurs) {
    return describePermitted(convert(f32(number), F16, rounding, rules));
  };
  EXPECT_EQ(truncated(2049, Rounding::NearestEven), "2048");
  EXPECT_EQ(truncated(2049, Rounding::NearestAway), "2050");
  EXPECT_EQ(truncated(-2049, Rounding::Downward), "-2050");
  EXPECT_EQ(truncated(-2049, Rounding::Upward), "-2048");
  EXPECT_EQ(truncated(1e9, Rounding::TowardZero), "65504");
  EXPECT_EQ(truncated(2049, Rounding::Default, kBare), "[2048, 2050]");
  const Value narrow = convert(f32(2049), F16, Rounding::TowardZero, kStock);
  EXPECT_TRUE(allows(convert(narrow, F32, Rounding::Default, kStock), 2049));
  // Through a double this would round twice, and down.
  EXPECT_EQ(toDouble(fromInteger((1ULL << 60) + (1ULL << 36) + 1, false, F32, kOurs)),
            0x1p60 + 0x1p37);
}

TEST(Conversions, ToIntegers) {
  EXPECT_EQ(toInteger(f32(-128.9), 8, true, kOurs).bits, 0x80U);
  EXPECT_EQ(toInteger(f32(-0.5), 8, false, kOurs).kind, Kind::Known);
  EXPECT_EQ(toInteger(f32(128), 8, true, kOurs).kind, Kind::Poison);
  EXPECT_EQ(toInteger(f32(NAN), 32, true, kOurs).kind, Kind::Poison);
  EXPECT_EQ(toInteger(call("arith.divf", {6, 3}), 32, true, kOurs).kind, Kind::Open);
  EXPECT_EQ(toInteger(call("arith.divf", {7, 3}), 32, true, kOurs).kind, Kind::Known);
  EXPECT_EQ(toBits(fromBits(F32, 0x7fc00123)).kind, Kind::Known);
  EXPECT_EQ(toBits(call("arith.divf", {0, 0})).kind, Kind::Open);
}

TEST(Predicates, AreDecidedOnlyIfEveryResultAgrees) {
  const Value third = call("arith.divf", {1, 3});
  EXPECT_EQ(compare(kOlt, third, f32(0.5), kOurs).kind, Kind::Known);
  EXPECT_EQ(compare(kOeq, third, f32(1.0 / 3), kOurs).kind, Kind::Open);
  EXPECT_EQ(compare(kUne, f32(NAN), f32(1), kOurs).bits, 1U);
  EXPECT_EQ(compare(kUne, f32(NAN), f32(1), kStock).kind, Kind::Open);
  EXPECT_EQ(compare(kOeq, f32(0x1p-140), f32(0), kOurs).kind, Kind::Open);
  EXPECT_EQ(compare(kOeq, add(f32(1e10), f32(1), kStock), f32(1e10), kStock).kind, Kind::Open);
  EXPECT_EQ(classify(Class::Finite, third, kOurs).kind, Kind::Known);
  EXPECT_EQ(classify(Class::Normal, hull(f32(0), f32(kInfinity)), kOurs).kind, Kind::Open);
  EXPECT_EQ(describePermitted(hull(f32(1), f32(NAN))), "1 or NaN");
}

TEST(Rewriting, PermitsIdentitiesAndKeepsSmallIntegersExact) {
  const auto cancelled = [](double big, const Rules &rules) {
    return subtract(add(f32(big), f32(1), rules), f32(big), rules);
  };
  EXPECT_EQ(describePermitted(cancelled(0x1p30, kOurs)), "0");
  EXPECT_TRUE(allows(cancelled(0x1p30, kStock), 0) && allows(cancelled(0x1p30, kStock), 1));
  EXPECT_EQ(describePermitted(cancelled(1000, kStock)), "1");
  // Another order overflows.
  EXPECT_TRUE(isOpen(multiply(multiply(f32(1e30), f32(1e-30), kStock), f32(1e30), kStock)));
}

class Property : public testing::TestWithParam<Format> {
protected:
  /// Ordinary numbers, small multiples of a quarter, boundaries and raw bits.
  double draw() {
    const Limits &limits = limitsOf(format);
    const double boundaries[] = {0, 1, kInfinity, NAN, limits.minNormal, limits.largest};
    const double choices[] = {std::uniform_real_distribution(0.0, 4.0)(random),
                              static_cast<double>(random() % 40) / 4,
                              boundaries[random() % std::size(boundaries)],
                              decode(format, random() >> (64 - widthOf(format)))};
    return rounded(choices[random() % std::size(choices)] * (random() % 2 ? 1 : -1));
  }
  double rounded(double number) const { return decode(format, encode(format, number)); }
  /// As a device without any promise may round.
  double sloppy(Real real) {
    const double number =
        roundTo(format, real, random() % 2 ? Rounding::Upward : Rounding::Downward);
    return std::abs(number) < limitsOf(format).minNormal && random() % 2 ? 0 : number;
  }
  double sum(double a, double b) { return sloppy(exactSum(a, b)); }
  double product(double a, double b) { return sloppy(exactProduct(a, b)); }

  const Format format = GetParam();
  std::mt19937_64 random{1};
};

TEST_P(Property, LibmLiesInsideForEveryPointOfAnInterval) {
  for (const auto table : {basicFunctions(), mathFunctions()})
    for (const Function &function : table)
      for (const Rules &rules : {kOurs, kBare, kStock, rulesWith(true, false, true, Contract)})
        for (int trial = 0; trial < 1500; ++trial) {
          Value points[3], operands[3];
          std::string text;
          for (unsigned i = 0; i < function.arity; ++i) {
            const double x = draw();
            points[i] = operands[i] = fromDouble(format, x);
            for (unsigned more = random() % 3; more > 0 && trial % 2; --more)
              operands[i] = hull(fromDouble(format, random() % 2 ? draw() : x * 1.01), operands[i]);
            text += " " + describePermitted(points[i]) + " in " + describePermitted(operands[i]);
          }
          const Value value = function.evaluate(operands, rules);
          const Value libm = function.evaluate(points, kHost);
          ASSERT_TRUE(permits(value, libm.bits) && permits(value, value.bits))
              << function.name << text << ": " << toDouble(libm) << " and " << toDouble(value)
              << " against " << describePermitted(value);
        }
}

TEST_P(Property, IntegerPowersHoldTheTruth) {
  for (int trial = 0; trial < 20000; ++trial) {
    const double base = draw();
    const int exponent = static_cast<int>(random() % 41) - 20;
    const Value value = powi(fromDouble(format, base), exponent, trial % 2 ? kOurs : kStock);
    ASSERT_TRUE(allows(value, std::pow(base, exponent)) && permits(value, value.bits))
        << base << "^" << exponent << " against " << describePermitted(value);
  }
}

TEST_P(Property, RewrittenFormsLieInside) {
  unsigned compared = 0;
  for (int trial = 0; trial < 30000; ++trial) {
    const double a = draw(), b = draw(), c = draw(), d = draw();
    const auto of = [&](double number) { return fromDouble(format, number); };
    const Value scaled = multiply(add(of(a), of(b), kStock), of(c), kStock);
    const Value polynomial = subtract(scaled, of(d), kStock);
    for (double got : {sum(product(sum(a, b), c), -d), sum(product(a, c), sum(product(b, c), -d)),
                       std::fma(a, c, rounded(std::fma(b, c, -d)))})
      ASSERT_TRUE(allows(polynomial, got)) << a << " " << b << " " << c << " " << d;
    const Value quotient = divide(scaled, of(d), kStock);
    const double inverse = rounded(1 / d);
    for (double got : {product(sum(a, b), product(c, inverse)),
                       product(sum(product(a, inverse), product(b, inverse)), c)})
      ASSERT_TRUE(allows(quotient, got)) << a << " " << b << " " << c << " " << d;
    compared += !isOpen(quotient);
  }
  EXPECT_GT(compared, 8000U);
}

TEST_P(Property, FoldsHoldEveryOrder) {
  for (int trial = 0; trial < 4000; ++trial) {
    const bool adds = trial % 2;
    std::vector<double> terms(2 + random() % 6);
    std::ranges::generate(terms, [&] { return draw(); });
    Fold fold(adds ? Fold::Kind::Add : Fold::Kind::Multiply, fromDouble(format, terms[0]), kOurs);
    for (double term : std::span(terms).subspan(1))
      fold.include(fromDouble(format, term));
    while (terms.size() > 1) {
      std::ranges::shuffle(terms, random);
      terms[0] = adds ? sum(terms[0], terms.back()) : product(terms[0], terms.back());
      terms.pop_back();
    }
    ASSERT_TRUE(allows(fold.result(), terms[0])) << describePermitted(fold.result());
  }
}

TEST_P(Property, FoldsOfSmallIntegersAreExact) {
  Fold fold(Fold::Kind::Add, fromDouble(format, 0), kStock);
  for (int term = 1; term <= 60; ++term)
    fold.include(fromDouble(format, term));
  EXPECT_EQ(describePermitted(fold.result()), "1830");
}

INSTANTIATE_TEST_SUITE_P(Formats, Property, testing::Values(F16, F32, F64));

} // namespace
} // namespace vksmith::reference::floats
