// Trials of the single instructions for idioms on floats. Their operands are short and finite, so
// that no liberty of Vulkan's changes a result that is compared exactly.
#include "lowering/forms/Rule.h"

#include <numbers>

namespace vksmith::forms {
namespace {

using namespace spv;
using Lanes = llvm::SmallVector<Value, 4>;

/// For a result that Vulkan bounds by a formula of a few operations, each within 3 ULP, on numbers
/// below 1,024.
constexpr double kTolerance = 0x1p-8;

Value lesser(Value a, Value b) { return select(a < b, a, b); }
Value greater(Value a, Value b) { return select(a < b, b, a); }
Value truncated(Value x) {
  return x.to(OpConvertFToS, x.builder->module.integerType()).to(OpConvertSToF, x.type());
}
Value floored(Value x) {
  Value whole = truncated(x);
  return select(x < whole, whole - 1, whole);
}
Value dot(llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
  Value sum = a[0] * b[0];
  for (size_t lane = 1; lane < a.size(); ++lane)
    sum = sum + a[lane] * b[lane];
  return sum;
}
Lanes mapped(const Lanes &a, const Lanes &b, llvm::function_ref<Value(Value, Value)> function) {
  Lanes all;
  for (auto [x, y] : llvm::zip(a, b))
    all.push_back(function(x, y));
  return all;
}
/// 2^`exponent`, from its bits.
Value powerOfTwo(Value exponent) {
  return ((exponent + 127) << 23).to(OpBitcast, exponent.builder->module.floatType());
}

/// `expected` works out one lane from `count` operands.
Application exactly(GLSLstd450 instruction, unsigned count, Value (*expected)(const Lanes &)) {
  return trying([=](Trial &t) {
    std::vector<Lanes> byOperand(count);
    Lanes results(t.dice.pick({1, 1, 2}));
    for (Value &result : results) {
      Lanes operands = t.numbers(count);
      if (instruction == GLSLstd450FClamp || instruction == GLSLstd450NClamp)
        operands = {operands[0], lesser(operands[1], operands[2]),
                    greater(operands[1], operands[2])};
      // A half may round either way.
      if (instruction == GLSLstd450Round)
        operands[0] = operands[0] + 0.125;
      for (auto [lanes, operand] : llvm::zip(byOperand, operands))
        lanes.push_back(operand);
      result = expected(operands);
    }
    Operands operands;
    for (const Lanes &lanes : byOperand)
      operands.push_back(t.vector(lanes));
    Value wanted = t.vector(results);
    return differ(t.glsl(instruction, wanted.type(), operands), wanted);
  });
}

Value least(const Lanes &x) { return lesser(x[0], x[1]); }
Value most(const Lanes &x) { return greater(x[0], x[1]); }
Value clamped(const Lanes &x) { return lesser(greater(x[0], x[1]), x[2]); }
Value signOf(const Lanes &x) {
  return select(x[0] < 0, x[0].like(-1), select(x[0] > 0, x[0].like(1), x[0]));
}

/// The quotient is far from any whole number, so its error cannot change the result.
Application remainder(Op op) {
  return trying([=](Trial &t) {
    Value x = t.number() + 0.125, y = t.toFloat(t.signedBelow(4) | 1) * 0.5;
    Value quotient = x.with(OpFDiv, {y});
    return apart(x.with(op, {y}), x - y * (op == OpFRem ? truncated(quotient) : floored(quotient)),
                 kTolerance);
  });
}

Application scaling(GLSLstd450 instruction, double factor) {
  return trying([=](Trial &t) {
    Value x = t.number();
    return apart(x.with(instruction), x * factor, kTolerance);
  });
}

/// The instruction's two results, whether it gives a struct or writes through a pointer.
std::pair<Value, Value> bothResults(Trial &t, GLSLstd450 instruction, Value x, Id secondType) {
  if (instruction == GLSLstd450Modf || instruction == GLSLstd450Frexp) {
    Value second = t.variable(secondType), first = x.with(instruction, {second});
    return {first, t.load(second)};
  }
  Value both = t.glsl(instruction, t.module.declare(OpTypeStruct, 0, {x.type(), secondType}), {x});
  return {both[0], both[1]};
}

Application wholeAndFraction(GLSLstd450 instruction) {
  return trying([=](Trial &t) {
    Value x = t.number(), expected = truncated(x);
    auto [fraction, whole] = bothResults(t, instruction, x, x.type());
    return (whole != expected) | (fraction != x - expected);
  });
}

Application significandAndExponent(GLSLstd450 instruction) {
  return trying([=](Trial &t) {
    Value significand = t.toFloat(t.below(6) + 64) * (t.dice.pick({1, -1}) / 128.0);
    Value exponent = t.signedBelow(7);
    auto [got, power] =
        bothResults(t, instruction, significand * powerOfTwo(exponent), exponent.type());
    return (got != significand) | (power != exponent);
  });
}

Value loadExponent(Trial &t) {
  Value x = t.number(), exponent = t.signedBelow(7);
  return x.with(GLSLstd450Ldexp, {exponent}) != x * powerOfTwo(exponent);
}

/// Eleven bits fit an f16. With a twelfth, either neighbour may result.
Value quantize(Trial &t) {
  Value x = t.toFloat(t.below(11) + 2048), got = x.with(OpQuantizeToF16);
  return apart(got, x, 1) | ((got.to(OpConvertFToS, t.module.integerType()) & 1) != 0);
}

Value smoothStep(Trial &t) {
  Value low = t.number(), x = t.number();
  Value along = lesser(greater((x - low) * 0.25, x.like(0)), x.like(1));
  return apart(low.with(GLSLstd450SmoothStep, {low + 4, x}),
               along * along * (x.like(3) - along * 2), kTolerance);
}

Application ofTwoVectors(Value (*trial)(Trial &, const Lanes &, const Lanes &),
                         unsigned lanes = 0) {
  return trying([=](Trial &t) {
    unsigned count = lanes != 0 ? lanes : 2 + t.dice.below(3);
    Lanes a = t.numbers(count), b = t.numbers(count);
    return trial(t, a, b);
  });
}

Value dotProduct(Trial &t, const Lanes &a, const Lanes &b) {
  return t.emit(OpDot, a[0].type(), {t.vector(a), t.vector(b)}) != dot(a, b);
}

Value timesScalar(Trial &t, const Lanes &a, const Lanes &b) {
  return differ(t.vector(a).with(OpVectorTimesScalar, {b[0]}),
                t.vector(mapped(a, a, [&](Value x, Value) { return x * b[0]; })));
}

Value cross(Trial &t, const Lanes &a, const Lanes &b) {
  Lanes expected;
  for (unsigned lane : {0, 1, 2}) {
    unsigned next = (lane + 1) % 3, last = (lane + 2) % 3;
    expected.push_back(a[next] * b[last] - a[last] * b[next]);
  }
  return differ(t.vector(a).with(GLSLstd450Cross, {t.vector(b)}), t.vector(expected));
}

/// No lane is zero, since a root of 0 inherits no bound.
Lanes offGrid(const Lanes &a) {
  return mapped(a, a, [](Value x, Value) { return x + 0.125; });
}

Value isNoRootOf(Value root, Value square) {
  return (root < 0) | apart(root * root, square, kTolerance);
}

Value length(Trial &t, const Lanes &a, const Lanes &) {
  Lanes x = offGrid(a);
  return isNoRootOf(t.glsl(GLSLstd450Length, x[0].type(), {t.vector(x)}), dot(x, x));
}

Value distance(Trial &t, const Lanes &a, const Lanes &b) {
  Lanes x = offGrid(a), between = mapped(x, b, std::minus());
  return isNoRootOf(t.glsl(GLSLstd450Distance, x[0].type(), {t.vector(x), t.vector(b)}),
                    dot(between, between));
}

Value normalize(Trial &t, const Lanes &a, const Lanes &) {
  Lanes x = offGrid(a);
  Value scale = dot(x, x).with(GLSLstd450InverseSqrt);
  return apart(t.vector(x).with(GLSLstd450Normalize),
               t.vector(mapped(x, x, [&](Value lane, Value) { return lane * scale; })), kTolerance);
}

Value faceForward(Trial &t, const Lanes &a, const Lanes &b) {
  Value sign = select(dot(a, b) < 0, t.real(1), t.real(-1));
  return differ(t.vector(a).with(GLSLstd450FaceForward, {t.vector(a), t.vector(b)}),
                t.vector(mapped(a, a, [&](Value x, Value) { return x * sign; })));
}

Value reflect(Trial &t, const Lanes &a, const Lanes &b) {
  Value twice = dot(a, b) * 2;
  return differ(t.vector(a).with(GLSLstd450Reflect, {t.vector(b)}),
                t.vector(mapped(a, b, [&](Value x, Value normal) { return x - twice * normal; })));
}

/// With a ratio of 1/2 the root is always of 3/4 or more.
Value refract(Trial &t, const Lanes &a, const Lanes &b) {
  Lanes normal = mapped(b, b, [](Value x, Value) { return x * 0.125; });
  Value along = dot(a, normal) * 0.5, bend = along + (along * along + 0.75).with(GLSLstd450Sqrt);
  return apart(t.vector(a).with(GLSLstd450Refract, {t.vector(normal), t.real(0.5)}),
               t.vector(mapped(a, normal, [&](Value x, Value n) { return x * 0.5 - bend * n; })),
               kTolerance);
}

struct Packing {
  GLSLstd450 pack, unpack;
  unsigned lanes;
  bool isSigned;
};

/// A word, and the numbers that its fields stand for. None is the least, which has two spellings.
std::pair<Value, Value> fields(Trial &t, const Packing &packing) {
  unsigned width = 32 / packing.lanes;
  double scale = 1.0 / ((1U << (width - packing.isSigned)) - 1);
  Value word = t.word(0);
  Lanes lanes;
  for (unsigned lane = 0; lane < packing.lanes; ++lane) {
    Value field = packing.isSigned ? t.signedBelow(width) | 1 : t.below(width);
    word = word | (field & ((1U << width) - 1)) << lane * width;
    lanes.push_back(t.toFloat(field) * scale);
  }
  return {word, t.vector(lanes)};
}

Application packed(const Packing &packing) {
  return trying([=](Trial &t) {
    auto [word, numbers] = fields(t, packing);
    return t.glsl(packing.pack, word.type(), {numbers}) != word;
  });
}

Application unpacked(const Packing &packing) {
  return trying([=](Trial &t) {
    auto [word, numbers] = fields(t, packing);
    // A division and a product, of at most 1.
    return apart(t.glsl(packing.unpack, numbers.type(), {word}), numbers, 0x1p-20);
  });
}

Application halves(bool packs) {
  return trying([=](Trial &t) {
    Value word = t.word(0);
    Lanes lanes;
    for (unsigned shift : {0, 16}) {
      // Normal numbers from 2^-7 to 2^8.
      Value magnitude = t.below(14) + (8 << 10), sign = t.below(1);
      word = word | (magnitude | sign << 15) << shift;
      lanes.push_back(
          ((magnitude + (112 << 10)) << 13 | sign << 31).to(OpBitcast, t.module.floatType()));
    }
    Value numbers = t.vector(lanes);
    return packs ? t.glsl(GLSLstd450PackHalf2x16, word.type(), {numbers}) != word
                 : differ(t.glsl(GLSLstd450UnpackHalf2x16, numbers.type(), {word}), numbers);
  });
}

Application doubles(bool packs) {
  return trying([=](Trial &t) {
    Value low = t.bits(), words = t.vector({low, t.below(24) + 0x3f00'0000});
    Value number = words.to(OpBitcast, t.module.floatType(64));
    return packs ? t.glsl(GLSLstd450PackDouble2x32, number.type(), {words}) != number
                 : differ(t.glsl(GLSLstd450UnpackDouble2x32, words.type(), {number}), words);
  });
}

} // namespace

Rules floatRules() {
  constexpr Packing kSnorm8 = {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, 4, true},
                    kUnorm8 = {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, 4, false},
                    kSnorm16 = {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, 2, true},
                    kUnorm16 = {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, 2, false};
  return {
      {"idioms.frem", remainder(OpFRem)},
      {"idioms.fmod", remainder(OpFMod)},
      {"idioms.quantize", trying(quantize)},
      {"glsl.fsign", exactly(GLSLstd450FSign, 1, signOf)},
      {"glsl.fract",
       exactly(GLSLstd450Fract, 1, [](const Lanes &x) { return x[0] - floored(x[0]); })},
      {"glsl.trunc", exactly(GLSLstd450Trunc, 1, [](const Lanes &x) { return truncated(x[0]); })},
      {"glsl.round",
       exactly(GLSLstd450Round, 1, [](const Lanes &x) { return floored(x[0] + 0.5); })},
      {"glsl.fmin", exactly(GLSLstd450FMin, 2, least)},
      {"glsl.nmin", exactly(GLSLstd450NMin, 2, least)},
      {"glsl.fmax", exactly(GLSLstd450FMax, 2, most)},
      {"glsl.nmax", exactly(GLSLstd450NMax, 2, most)},
      {"glsl.fclamp", exactly(GLSLstd450FClamp, 3, clamped)},
      {"glsl.nclamp", exactly(GLSLstd450NClamp, 3, clamped)},
      {"glsl.mix",
       exactly(GLSLstd450FMix, 3, [](const Lanes &x) { return x[0] + (x[1] - x[0]) * x[2]; })},
      {"glsl.step",
       exactly(GLSLstd450Step, 2,
               [](const Lanes &x) { return select(x[1] < x[0], x[0].like(0), x[0].like(1)); })},
      {"glsl.smooth-step", trying(smoothStep)},
      {"glsl.radians", scaling(GLSLstd450Radians, std::numbers::pi / 180)},
      {"glsl.degrees", scaling(GLSLstd450Degrees, 180 / std::numbers::pi)},
      {"glsl.modf", wholeAndFraction(GLSLstd450Modf)},
      {"glsl.modf-struct", wholeAndFraction(GLSLstd450ModfStruct)},
      {"glsl.frexp", significandAndExponent(GLSLstd450Frexp)},
      {"glsl.frexp-struct", significandAndExponent(GLSLstd450FrexpStruct)},
      {"glsl.ldexp", trying(loadExponent)},
      {"geometry.dot", ofTwoVectors(dotProduct)},
      {"geometry.times-scalar", ofTwoVectors(timesScalar)},
      {"geometry.cross", ofTwoVectors(cross, 3)},
      {"geometry.length", ofTwoVectors(length)},
      {"geometry.distance", ofTwoVectors(distance)},
      {"geometry.normalize", ofTwoVectors(normalize)},
      {"geometry.face-forward", ofTwoVectors(faceForward)},
      {"geometry.reflect", ofTwoVectors(reflect)},
      {"geometry.refract", ofTwoVectors(refract)},
      {"packing.pack-snorm8", packed(kSnorm8)},
      {"packing.pack-unorm8", packed(kUnorm8)},
      {"packing.pack-snorm16", packed(kSnorm16)},
      {"packing.pack-unorm16", packed(kUnorm16)},
      {"packing.unpack-snorm8", unpacked(kSnorm8)},
      {"packing.unpack-unorm8", unpacked(kUnorm8)},
      {"packing.unpack-snorm16", unpacked(kSnorm16)},
      {"packing.unpack-unorm16", unpacked(kUnorm16)},
      {"packing.pack-half", halves(true)},
      {"packing.unpack-half", halves(false)},
      {"packing.pack-double", doubles(true), {Feature::Float64}},
      {"packing.unpack-double", doubles(false), {Feature::Float64}}};
}

} // namespace vksmith::forms
