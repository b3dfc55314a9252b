// Steps that compute. None of them can be undefined, whatever its operands are.
#include "fuzz/generator/ops/Combiner.h"
#include "fuzz/generator/ops/Integers.h"
#include "fuzz/generator/ops/chains/VectorSources.h"
#include "fuzz/generator/ops/chains/VectorSteps.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

/// Sometimes inside a vector.mask.
Value defineMaskable(KernelBuilder &k, const Type &result, const std::string &op,
                     const Shape &maskShape) {
  if (maskShape.empty() || !k.dice.chance(25))
    return k.define(result, "$0", {op});
  return k.define(result, "vector.mask $0 { $1 } : #0 -> #r", {drawTellingMask(k, maskShape), op});
}

/// Zero invites a rewrite to fold a later addition in.
Value drawAccumulator(KernelBuilder &k, const Type &type) {
  return k.dice.chance(35) ? k.constant(type, 0) : drawSource(k, type);
}

std::vector<std::string> loopNames(const Shape &loops) {
  std::vector<std::string> names;
  for (int64_t loop : loops)
    names.push_back(fill("d$0", {loop}));
  return names;
}

Shape shuffled(Dice &dice, const Shape &items) {
  Shape result;
  for (int64_t at : dice.permutation(std::ssize(items)))
    result.push_back(items[at]);
  return dice.chance(50) ? items : result;
}

} // namespace

VectorStep drawBitcast(KernelBuilder &k, const Type &type) {
  if (!type.isVector || type.element == Index)
    return {};
  int64_t bits = widthOf(type.element) * (type.rank() == 0 ? 1 : type.shape.back());
  ElementTypeSet fitting = ElementTypeSet::where([&](ElementType element) {
    int64_t width = widthOf(element);
    return bits % width == 0 && bits / width <= (type.rank() == 0 ? 1 : 8);
  });
  std::optional<ElementType> to = k.config.pickElement(k.dice, kIntegerTypes & fitting);
  if (!to)
    return {};
  Type result = type.with(*to);
  if (type.rank() > 0)
    result.shape.back() = bits / widthOf(*to);
  if (result.lanes() > kMostChainLanes)
    return {};
  return [&k, result](const Value &value) {
    return k.define(result, "vector.bitcast $0 : #0 to #r", {value});
  };
}

VectorStep drawCast(KernelBuilder &k, const Type &type) {
  ElementType from = type.element;
  ElementType to = *k.config.pickElement(k.dice, isFloat(from)   ? kFloatTypes
                                                 : from == Index ? kWords
                                                                 : kAllTypes);
  if (to == from)
    return {};
  bool widens = widthOf(to) > widthOf(from);
  const char *op = from == Index || to == Index ? "arith.index_cast"
                   : isFloat(from)              ? widens ? "arith.extf" : "arith.truncf"
                   : isFloat(to)                ? k.dice.pick({"arith.sitofp", "arith.uitofp"})
                   : widens                     ? k.dice.pick({"arith.extsi", "arith.extui"})
                                                : "arith.trunci";
  return [&k, op, to](const Value &value) { return k.convert(op, value, to); };
}

VectorStep drawComparison(KernelBuilder &k, const Type &type) {
  const char *predicate =
      isFloat(type.element) ? k.dice.pick({"olt", "oge", "une"}) : drawPredicate(k, type.element);
  return [&k, predicate](const Value &value) {
    int small = k.dice.between(0, value.type.lanes() + 1);
    Values sides = {
        value, k.dice.chance(40)
                   ? drawSource(k, value.type)
                   : k.constant(value.type, isFloat(value.element()) ? fromDouble(small) : small)};
    if (k.dice.chance(30))
      std::swap(sides[0], sides[1]);
    return k.compare(predicate, sides[0], sides[1]);
  };
}

VectorStep drawReduction(KernelBuilder &k, const Type &type) {
  std::optional<Combiner> combiner = drawCombiner(k, type.element);
  if (!type.isVector || type.rank() > 1 || !combiner)
    return {};
  return [&k, kind = k.dice.chance(40) ? "add" : combiner->name](const Value &value) {
    Value result;
    Values rest;
    if (k.dice.chance(60))
      rest = {drawAccumulator(k, value.element())};
    // One reduction may be the accumulator of the next.
    for (int count = k.dice.pick({1, 1, 2}); count > 0; --count, rest = {result}) {
      std::string op = fill("vector.reduction <$0>, $1$2 : #1 into $3",
                            {kind, count == 1 ? value : drawSource(k, value.type),
                             ifAny(", $0", rest), value.element()});
      result = defineMaskable(k, value.element(), op, rest.empty() ? Shape() : value.type.shape);
    }
    return result;
  };
}

VectorStep drawMultiReduction(KernelBuilder &k, const Type &type) {
  std::optional<Combiner> combiner = drawCombiner(k, type.element);
  if (type.rank() == 0 || !combiner)
    return {};
  Shape reduced, kept;
  for (auto [axis, size] : llvm::enumerate(type.shape))
    k.dice.chance(55) ? reduced.push_back(static_cast<int64_t>(axis)) : kept.push_back(size);
  return [=, &k, kind = k.dice.chance(30) ? "add" : combiner->name](const Value &value) {
    Type result = Type::ofRank(value.element(), kept);
    return defineMaskable(k, result,
                          fill("vector.multi_reduction <$0>, $1, $2 [$3] : #1 to #2",
                               {kind, value, drawAccumulator(k, result), reduced}),
                          value.type.shape);
  };
}

VectorStep drawScan(KernelBuilder &k, const Type &type) {
  std::optional<Combiner> combiner = drawCombiner(k, type.element);
  if (type.rank() == 0 || !combiner)
    return {};
  int axis = k.dice.below(type.rank());
  Type across = type;
  across.shape.erase(across.shape.begin() + axis);
  return [=, &k, isInclusive = k.dice.chance(50), side = k.dice.chance(25)](const Value &value) {
    return k.defineAll(
        {value.type, across},
        "vector.scan <$0>, $1, $2 {inclusive = $3, reduction_dim = $4 : i64} : #1, #2",
        {combiner->name, value, drawSource(k, across), isInclusive ? "true" : "false", axis})[side];
  };
}

/// Each axis of the value is reduced, shared with the other operand, or its own.
VectorStep drawContraction(KernelBuilder &k, const Type &type) {
  std::optional<Combiner> combiner = drawCombiner(k, type.element);
  if (type.rank() == 0 || type.rank() > 3 || !combiner)
    return {};
  Shape sizes = type.shape, left, right, sum;
  std::vector<std::string> iterators;
  for (int64_t loop = 0, reduced = k.dice.below(type.rank()); loop < type.rank(); ++loop) {
    bool isReduced = loop == reduced || k.dice.chance(15);
    left.push_back(loop);
    if (isReduced || k.dice.chance(20))
      right.push_back(loop);
    if (!isReduced)
      sum.push_back(loop);
    iterators.emplace_back(isReduced ? "\"reduction\"" : "\"parallel\"");
  }
  if (k.dice.chance(60)) {
    right.push_back(type.rank());
    sum.push_back(type.rank());
    sizes.push_back(k.dice.between(1, 3));
    iterators.emplace_back("\"parallel\"");
  }
  // Rewrites know a matrix product by its maps, whose last loop is the reduced one.
  Shape loops = sum;
  for (int64_t loop : left)
    if (!llvm::is_contained(sum, loop))
      loops.push_back(loop);
  std::array<Shape, 3> axes = {left, shuffled(k.dice, right), shuffled(k.dice, sum)};
  auto inOrder = [&](const Shape &order, const auto &items) {
    std::decay_t<decltype(items)> ordered;
    for (int64_t loop : order)
      ordered.push_back(items[loop]);
    return ordered;
  };
  if (countOf(inOrder(sum, sizes)) > kMostChainLanes)
    return {};
  std::vector<std::string> maps;
  for (const Shape &operand : axes)
    maps.push_back(fill("affine_map<($0) -> ($1)>", {loopNames(loops), loopNames(operand)}));
  std::string traits =
      fill("{indexing_maps = [$0], iterator_types = [$1], kind = #vector.kind<$2>}",
           {maps, inOrder(loops, iterators), k.dice.chance(75) ? "add" : combiner->name});
  return [=, &k](const Value &value) {
    Type result = Type::ofRank(value.element(), inOrder(axes[2], sizes));
    std::string op = fill("vector.contract $0 $1, $2, $3 : #1, #2 into #3",
                          {traits, value, drawSource(k, {value.element(), inOrder(axes[1], sizes)}),
                           drawAccumulator(k, result)});
    return defineMaskable(k, result, op, inOrder(loops, sizes));
  };
}

VectorStep drawOuterProduct(KernelBuilder &k, const Type &type) {
  std::optional<Combiner> combiner = drawCombiner(k, type.element);
  if (type.rank() != 1 || type.lanes() > 8 || !combiner)
    return {};
  Type other = Type::ofRank(type.element, Shape(k.dice.chance(75), k.dice.between(1, 3)));
  Type result = type;
  llvm::append_range(result.shape, other.shape);
  return [=, &k](const Value &value) {
    if (k.dice.chance(30))
      return k.define(result, "vector.outerproduct $0, $1 : #0, #1", {value, drawSource(k, other)});
    return k.define(result, "vector.outerproduct $0, $1, $2 {kind = #vector.kind<$3>} : #0, #1",
                    {value, drawSource(k, other), drawAccumulator(k, result), combiner->name});
  };
}

} // namespace vksmith::generator
