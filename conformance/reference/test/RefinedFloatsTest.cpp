#include "conformance/reference/test/Rewrites.h"

namespace vksmith::reference::test {
namespace {

using enum Refinement::Kind;

std::string constant(const std::string &name, const std::string &number,
                     const std::string &type = "f32") {
  return "%" + name + " = arith.constant " + number + " : " + type + "\n";
}
std::string is(const std::string &number) { return constant("v", number); }

/// Prints %v, which `$` computes from %x, %y and %z.
std::string with(const std::string &x, const std::string &y = "1.0", const std::string &z = "1.0") {
  return host(constant("x", x) + constant("y", y) + constant("z", z) + "$ vector.print %v : f32");
}

const std::string kNan = "0x7FC00000", kInfinity = "0x7F800000";
/// The product is 1 + 2^-11 + 2^-24, which rounds to the negation of %z.
const std::string kCancelling = with("0x3F800800", "0x3F800800", "0xBF801000");
const std::string kFused = "%v = math.fma %x, %y, %z : f32";
const std::string kAbsorbing = with("1.0", "1.0e8", "-1.0e8");

std::string multiplyAdd(const std::string &first, const std::string &second) {
  return "%p = arith.mulf %x, %y fastmath<" + first + "> : f32 %v = arith.addf %p, %z fastmath<" +
         second + "> : f32";
}
std::string sum(const std::string &flags) {
  return "%s = arith.addf %x, %y fastmath<" + flags + "> : f32 %v = arith.addf %s, %z fastmath<" +
         flags + "> : f32";
}
std::string roundTrip(const std::string &first, const std::string &second) {
  return "%h = arith.truncf %x fastmath<" + first + "> : f32 to f16 %v = arith.extf %h fastmath<" +
         second + "> : f16 to f32";
}
const std::string kByReciprocal = "%r = arith.divf %z, %y : f32 %v = arith.mulf %x, %r : f32";
const std::string kReduced = "%all = vector.from_elements %x, %y, %z : vector<3xf32> %v = "
                             "vector.reduction <add>, %all : vector<3xf32> into f32";

const Rewrite kFloats[] = {
    {"CeilingLosesSign", ChangedValue, with("-0.75"), "%v = math.ceil %x : f32", is("0.0"),
     "got 0 (0x00000000), permitted -0 (0x80000000)"},
    {"CeilingKeepsSign", Holds, with("-0.75"), "%v = math.ceil %x : f32", is("-0.0")},
    {"AddingZeroIsDropped", ChangedValue, with("-0.0", "0.0"), "%v = arith.addf %x, %y : f32",
     is("-0.0")},
    {"AddingZeroIsDroppedUnderNsz", Holds, with("-0.0", "0.0"),
     "%v = arith.addf %x, %y fastmath<nsz> : f32", is("-0.0")},
    {"EitherZeroOfMaxnum", Holds, with("-0.0", "0.0"), "%v = arith.maxnumf %x, %y : f32",
     is("-0.0")},
    {"WrongZeroOfMaximum", ChangedValue, with("-0.0", "0.0"), "%v = arith.maximumf %x, %y : f32",
     is("-0.0")},
    {"SignallingNanInMaxnum", Holds, with("0x7FA00000"), "%v = arith.maxnumf %x, %y : f32",
     is(kNan)},
    {"OtherNan", Holds, host("$ vector.print %v : f32"), is(kNan), is("0xFFC00001")},
    {"LostNan", ChangedValue, with(kInfinity, "0.0"), "%v = arith.mulf %x, %y : f32", is("0.0"),
     "permitted NaN"},
    {"NewNnan", NewPoison, with(kNan), "%v = arith.addf %x, %y : f32",
     "%v = arith.addf %x, %y fastmath<nnan> : f32"},
    {"FlushedDenormal", ChangedValue, with("0x00800000", "2.0"), "%v = arith.divf %x, %y : f32",
     is("0.0")},
    {"Fused", ChangedValue, kCancelling, multiplyAdd("none", "none"), kFused},
    {"FusedUnderContract", Holds, kCancelling, multiplyAdd("contract", "contract"), kFused},
    {"FusedWithPlainProduct", ChangedValue, kCancelling, multiplyAdd("none", "contract"), kFused},
    {"FusedWithPlainSum", ChangedValue, kCancelling, multiplyAdd("contract", "none"), kFused},
    {"Unfused", ChangedValue, kCancelling, kFused, multiplyAdd("none", "none")},
    {"FusedPastOverflow", Holds,
     host("vector.print %one : i32" + constant("x", "3.0e38") + constant("y", "2.0") +
          constant("z", "-3.0e38") + "$ vector.print %v : f32"),
     multiplyAdd("contract", "contract"), kFused},
    {"Reassociated", ChangedValue, kAbsorbing, sum("none"), is("1.0")},
    {"ReassociatedUnderReassoc", Holds, kAbsorbing, sum("reassoc"), is("1.0")},
    {"WrongUnderReassoc", ChangedValue, with("0.1", "0.2", "0.3"), sum("reassoc"), is("0.6001"),
     "permitted ["},
    {"ReductionInAnotherOrder", Holds, kAbsorbing, kReduced, is("1.0")},
    {"Reciprocal", ChangedValue, with("5.0", "3.0"), "%v = arith.divf %x, %y : f32", kByReciprocal},
    {"ReciprocalUnderArcp", Holds, with("5.0", "3.0"),
     "%v = arith.divf %x, %y fastmath<arcp> : f32", kByReciprocal},
    {"RoundTripUnderContract", Holds, with("0.1"), roundTrip("contract", "contract"), is("0.1")},
    {"RoundTripOfPlainTruncation", ChangedValue, with("0.1"), roundTrip("none", "contract"),
     is("0.1")},
    {"RoundTripOfPlainExtension", ChangedValue, with("0.1"), roundTrip("contract", "none"),
     is("0.1")},
    {"RoundTripOfWhatMayBeInfinite", Unknown, with("1.0004308"),
     "%a = arith.truncf %x fastmath<contract> : f32 to f16 "
     "%b = arith.extf %a fastmath<contract> : f16 to f32 "
     "%c = math.log10 %b : f32 %d = math.log %c : f32 "
     "%e = arith.truncf %d fastmath<contract> : f32 to f16 "
     "%v = arith.extf %e fastmath<contract> : f16 to f32",
     "%c = math.log10 %x : f32 %v = math.log %c : f32"},
    {"AngleOfTheOrigin", Unknown, with("0.0", "0.0"), "%v = math.atan2 %x, %y : f32", is(kNan)},
    {"AngleOnAnAxis", ChangedValue, with("0.0", "1.0"), "%v = math.atan2 %x, %y : f32", is(kNan)},
    {"RootIsCorrectlyRounded", ChangedValue, with("2.0"), "%v = math.sqrt %x : f32",
     is("0x3FB504F4")},
    {"ExponentialWithinBound", Holds, with("1.0"), "%v = math.exp %x : f32", is("0x402DF857")},
    {"ExponentialPastBound", ChangedValue, with("1.0"), "%v = math.exp %x : f32", is("0x402DF85A")},
    {"SineOfLargeAngle", ChangedValue, with("1.0e6"), "%v = math.sin %x : f32", is("-0.35")},
    {"SineOfNegativeZero", ChangedValue, with("-0.0"), "%v = math.sin %x : f32", is("0.0")},
    {"PowerAsProduct", Holds, with("1.1", "3.0"), "%v = math.powf %x, %y : f32",
     "%s = arith.mulf %x, %x : f32 %v = arith.mulf %s, %x : f32"},
    {"PowerAsRoot", ChangedValue, with("0xFF800000", "0.5"), "%v = math.powf %x, %y : f32",
     "%v = math.sqrt %x : f32", "got NaN"},
    {"AnythingUnderAfn", Unknown, with("1.0"), "%v = math.exp %x fastmath<afn> : f32", is("3.0")},
    {"ConversionThatDoesNotFit", ChangedValue, with("1.0e30"), "%v = math.floor %x : f32",
     "%i = arith.fptosi %x : f32 to i64 %v = arith.sitofp %i : i64 to f32"},
    {"InKernels", ChangedValue,
     kernel("%x = arith.constant -0.75 : f32 $ memref.store %v, %real[%t] : memref<16xf32>"),
     "%v = math.ceil %x : f32", is("0.0"), "argument 1[0]: got 0"},
};
INSTANTIATE_TEST_SUITE_P(Floats, Rewrites, testing::ValuesIn(kFloats), nameOfRewrite);

Kind exponentialAs(const std::string &x, const std::string &result, const Approximation &bound) {
  return compare(observeProgram(replaced(with(x), "$", "%v = math.exp %x : f32"),
                                {.approximations = {{"math.exp", bound}}}),
                 observeProgram(replaced(with(x), "$", is(result))))
      .kind;
}

TEST(Approximations, WidenTheSource) {
  EXPECT_EQ(exponentialAs("1.0", "2.72", {.relative = 1e-3}), Holds);
  EXPECT_EQ(exponentialAs("1.0", "2.73", {.relative = 1e-3}), ChangedValue);
  EXPECT_EQ(exponentialAs("1.0", "2.73", {.absolute = 0.1}), Holds);
  EXPECT_EQ(exponentialAs("1.0", "0x402DF85A", {.ulps = 4}), Holds);
}

TEST(Approximations, HoldOnlyOnTheirDomain) {
  EXPECT_EQ(exponentialAs("1.0", "7.0", {.ulps = 4, .most = 0.5}), Unknown);
  EXPECT_EQ(exponentialAs(kNan, "7.0", {.ulps = 4, .most = 0.5}), ChangedValue);
  EXPECT_EQ(exponentialAs(kNan, "7.0", {.ulps = 4, .keepsSpecials = false}), Unknown);
}

} // namespace
} // namespace vksmith::reference::test
