// Chains of vector ops, each of which takes the result of the last.
#include "fuzz/generator/ops/chains/VectorSources.h"
#include "fuzz/generator/ops/chains/VectorSteps.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

struct Kind {
  std::string_view op;
  StepDrawer *draw;
};

/// One that is listed twice is more likely.
constexpr Kind kKinds[] = {
    {"vector.broadcast", drawBroadcast},
    {"vector.broadcast", drawBroadcast},
    {"vector.shape_cast", drawShapeCast},
    {"vector.shape_cast", drawShapeCast},
    {"vector.transpose", drawTranspose},
    {"vector.transpose", drawTranspose},
    {"vector.extract", drawExtract},
    {"vector.extract", drawExtract},
    {"vector.extract", drawExtract},
    {"vector.insert", drawInserts},
    {"vector.insert", drawInsertInto},
    {"vector.extract_strided_slice", drawExtractSlice},
    {"vector.extract_strided_slice", drawExtractSlice},
    {"vector.insert_strided_slice", drawInsertSlice},
    {"vector.shuffle", drawShuffle},
    {"vector.interleave", drawInterleave},
    {"vector.deinterleave", drawDeinterleave},
    {"vector.from_elements", drawElements},
    {"vector.bitcast", drawBitcast},
    {"vector.reduction", drawReduction},
    {"vector.multi_reduction", drawMultiReduction},
    {"vector.scan", drawScan},
    {"vector.contract", drawContraction},
    {"vector.outerproduct", drawOuterProduct},
    {"arith.extsi", drawCast},
    {"arith.cmpi", drawComparison},
};

Value combine(KernelBuilder &k, Values operands) {
  if (k.dice.chance(50))
    std::swap(operands[0], operands[1]);
  const Type &type = operands[0].type;
  if (k.dice.chance(20)) {
    Value condition =
        type.isVector && k.dice.chance(70) ? drawTellingMask(k, type.shape) : k.condition();
    return k.select(condition, operands[0], operands[1]);
  }
  if (!isFloat(type.element))
    return k.apply(k.dice.pick({"arith.addi", "arith.addi", "arith.muli", "arith.muli",
                                "arith.subi", "arith.xori", "arith.maxsi"}),
                   operands);
  if (!type.isVector || k.dice.chance(80))
    return k.apply(k.dice.pick({"arith.addf", "arith.mulf", "arith.subf"}), operands);
  operands.push_back(drawSource(k, type));
  return k.apply("vector.fma", operands);
}

} // namespace

void growAndShow(KernelBuilder &k, const Value &start, int steps, StepDrawer *first) {
  constexpr int kTriesPerStep = 6;
  Value tip = start;
  // The last step and what it took, so that a twin of the tip can be made.
  VectorStep last;
  Type lastType = start.type;
  StepDrawer *lastDrawer = nullptr;
  for (int tries = kTriesPerStep * steps; steps > 0 && tries > 0; --tries) {
    if (!first && k.dice.chance(15)) {
      bool hasTwin = last && k.dice.chance(60);
      tip = combine(k, {tip, hasTwin ? last(drawSource(k, lastType)) : drawSource(k, tip.type)});
      last = {};
      --steps;
      continue;
    }
    StepDrawer *drawer = first                             ? std::exchange(first, nullptr)
                         : lastDrawer && k.dice.chance(15) ? lastDrawer
                                                           : k.dice.pick(std::span(kKinds)).draw;
    VectorStep step = drawer(k, tip.type);
    if (!step)
      continue;
    if (k.dice.chance(8))
      k.output(tip);
    std::tie(last, lastType, lastDrawer) = std::tuple(step, tip.type, drawer);
    tip = step(tip);
    --steps;
  }
  k.output(tip);
}

void emitVectorChain(KernelBuilder &k, std::string_view op, ElementType element) {
  const Kind *head = llvm::find_if(kKinds, [&](const Kind &kind) { return kind.op == op; });
  bool isFlat = op == "vector.reduction" || op == "vector.outerproduct";
  Shape shape =
      drawChainShape(k.dice, k.dice.chance(op == "vector.broadcast" ? 60 : 95), isFlat ? 1 : 3);
  Type type = k.dice.chance(50) ? Type::ofRank(element, shape) : Type(element, shape);
  Value start = drawSource(k, type);
  growAndShow(k, start, k.dice.pick({1, 2, 2, 2, 3, 3, 4}),
              k.dice.chance(70) ? head->draw : nullptr);
}

} // namespace vksmith::generator
