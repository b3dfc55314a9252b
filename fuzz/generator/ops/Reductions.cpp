// Vector ops that combine lanes.
#include "fuzz/generator/ops/Combiner.h"
#include "fuzz/generator/ops/Vectors.h"

namespace vksmith::generator {
namespace {

/// A product's factor. Floats are small, so that sums of a few products are exact.
Value drawFactor(KernelBuilder &k, const Type &type) {
  if (!isFloat(type.element))
    return k.operand(type);
  return k.drawn(type, [](Dice &data) { return fromDouble(data.between(-4, 4) / 2.0); });
}

constexpr FloatFacts kProductSumFacts = {true, 5, -2};

/// The axes of a contraction's left operand, right operand and result, out of i, j and k.
struct Contraction {
  std::string_view loops;
  std::array<std::string_view, 3> axes;
};
constexpr Contraction kContractions[] = {
    {"k", {"k", "k", ""}},       {"ik", {"ik", "k", "i"}},    {"ik", {"k", "ki", "i"}},
    {"ijk", {"ik", "kj", "ij"}}, {"ijk", {"ki", "jk", "ji"}}, {"ik", {"ik", "ik", "i"}},
};

std::vector<std::string> letters(std::string_view axes) {
  std::vector<std::string> names;
  for (char axis : axes)
    names.emplace_back(1, axis);
  return names;
}

} // namespace

void emitReduction(KernelBuilder &k, std::string_view, ElementType element) {
  std::optional<Combiner> combiner = drawCombiner(k, element);
  if (!combiner)
    return;
  Type type = {element, drawShape(k, 1, 1)};
  if (type.lanes() == 1 && !k.config.allows(Construct::SingleLaneReduction))
    type.shape = {2};
  bool isSpecial = combiner->isIdempotent() && k.wantsSpecials(element);
  Values operands = {isSpecial
                         ? k.drawn(type, specialFloat)
                         : drawCombinable(k, *combiner, type, std::min<int64_t>(type.lanes(), 5))};
  if (k.dice.chance(40))
    operands.push_back(drawCombinable(k, *combiner, element, 2));
  std::string reduction =
      fill("vector.reduction <$0>, $1 : $2 into $3", {combiner->name, operands, type, element});
  // With no lane and no accumulator, the result would be the kind's identity, which may be NaN.
  bool isMasked =
      k.config.allows(Construct::MaskedReduction) && operands.size() == 2 && k.dice.chance(40);
  Value result = isMasked ? k.define(element, "vector.mask $0 { $1 } : #0 -> #r",
                                     {drawMask(k, type.shape), reduction})
                          : k.define(element, "$0", {reduction});
  isSpecial ? k.output(result) : offerCombined(k, *combiner, result);
}

void emitMultiReduction(KernelBuilder &k, std::string_view op, ElementType element) {
  std::optional<Combiner> combiner = drawCombiner(k, element);
  if (!combiner)
    return;
  Type type = {element, drawShape(k, 1, 3)};
  Shape reduced, kept;
  for (int64_t axis = 0; axis < type.rank(); ++axis) {
    if (k.dice.chance(50) || (reduced.empty() && axis + 1 == type.rank()))
      reduced.push_back(axis);
    else
      kept.push_back(type.shape[axis]);
  }
  Type result = Type::ofRank(element, kept);
  offerCombined(k, *combiner,
                k.define(result, "$0 <$1>, $2, $3 [$4] : #2 to #r",
                         {op, combiner->name, drawCombinable(k, *combiner, type, 4),
                          drawCombinable(k, *combiner, result, 4), reduced}));
}

void emitOuterProduct(KernelBuilder &k, std::string_view op, ElementType element) {
  Shape shape = {k.dice.between(1, 3), k.dice.between(1, 3)};
  bool scalesOnly = k.dice.chance(25);
  Values operands = {drawFactor(k, {element, {shape[0]}}),
                     drawFactor(k, scalesOnly ? Type(element) : Type(element, {shape[1]}))};
  Types factors = typesOf(operands);
  shape.resize(scalesOnly ? 1 : 2);
  std::string kind;
  if (k.dice.chance(60)) {
    operands.push_back(drawFactor(k, {element, shape}));
    if (std::optional<Combiner> combiner = drawCombiner(k, element))
      kind = fill(" {kind = #vector.kind<$0>}", {combiner->name});
  }
  k.offer(k.define({element, shape}, "$0 $1$2 : $3", {op, operands, kind, factors}), {true, 3, -3});
}

void emitContract(KernelBuilder &k, std::string_view op, ElementType element) {
  const Contraction form = k.dice.pick(kContractions);
  Shape sizes = {k.dice.between(1, 2), k.dice.between(1, 3), k.dice.between(1, 3)};
  ElementType sum = element;
  if (element != Index && k.dice.chance(30))
    sum = *k.config.pickElement(
        k.dice, withWidth(isFloat(element) ? kFloatTypes : kIntegerTypes, widthOf(element), 64));
  Values operands;
  std::vector<std::string> maps, iterators;
  for (std::string_view axes : form.axes) {
    Shape shape;
    for (char axis : axes)
      shape.push_back(sizes[axis - 'i']);
    operands.push_back(drawFactor(k, Type::ofRank(operands.size() == 2 ? sum : element, shape)));
    maps.push_back(fill("affine_map<($0) -> ($1)>", {letters(form.loops), letters(axes)}));
  }
  for (char axis : form.loops)
    iterators.emplace_back(axis == 'k' ? "\"reduction\"" : "\"parallel\"");
  k.offer(k.define(operands[2].type,
                   "$0 {indexing_maps = [$1], iterator_types = [$2], kind = #vector.kind<add>} "
                   "$3, $4, $5 : #3, #4 into #5",
                   {op, maps, iterators, operands[0], operands[1], operands[2]}),
          kProductSumFacts);
}

} // namespace vksmith::generator
