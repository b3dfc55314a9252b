// Vector ops that move elements about.
#include "fuzz/generator/ops/Vectors.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

Value anyVector(KernelBuilder &k, ElementType element, int least, int most) {
  return k.tameOperand({element, drawShape(k, least, most)});
}

Shape withoutLeading(const Shape &shape, int64_t count) {
  return {shape.begin() + count, shape.end()};
}

/// For an op whose result holds each element of `source`.
void offerMoved(KernelBuilder &k, const Value &source, const Values &results) {
  k.markShown(source);
  for (const Value &result : results)
    k.offer(result, source.facts);
}

Value makeMask(KernelBuilder &k, std::string_view op, const Shape &shape) {
  std::vector<Piece> bounds;
  for (int64_t size : shape)
    bounds.push_back(op == "vector.create_mask" ? Piece(k.bounded(Index, -1, size + 1))
                                                : Piece(k.dice.between(shape.size() > 1, size)));
  return k.define({I1, shape}, op == "vector.create_mask" ? "$0 $1 : #r" : "$0 [$1] : #r",
                  {op, bounds});
}

} // namespace

Shape drawShape(KernelBuilder &k, int least, int most) {
  Shape usual = k.dice.pick(k.config.shapes);
  if (std::ssize(usual) >= least && std::ssize(usual) <= most && k.dice.chance(50))
    return usual;
  int longest = k.config.allows(Construct::LongVectors) ? 5 : 4;
  if (!k.config.allows(Construct::MultiDimVectors))
    return {k.dice.between(1, longest)};
  Shape shape(k.dice.between(least, most));
  for (int64_t &size : shape)
    size = k.dice.between(1, shape.size() == 1 ? longest : 5 - std::ssize(shape));
  return shape;
}

Value drawMask(KernelBuilder &k, const Shape &shape) {
  if (k.dice.chance(70))
    return k.condition({I1, shape});
  const char *op = k.dice.chance(25) ? "vector.constant_mask" : "vector.create_mask";
  return k.config.permits(op, I1) ? makeMask(k, op, shape) : k.condition({I1, shape});
}

void emitBroadcast(KernelBuilder &k, std::string_view op, ElementType element) {
  Shape shape = drawShape(k, 0, 3);
  Type source = element;
  if (k.config.allows(Construct::BroadcastFromVector) && k.dice.chance(50)) {
    source = {element, withoutLeading(shape, k.dice.between(0, std::ssize(shape)))};
    for (int64_t &size : source.shape)
      size = k.dice.chance(30) ? 1 : size;
  }
  Value value = k.tameOperand(source);
  offerMoved(k, value, {k.define({element, shape}, "$0 $1 : #1 to #r", {op, value})});
}

void emitExtractOrInsert(KernelBuilder &k, std::string_view op, ElementType element) {
  Value vector = anyVector(k, element, 0, 3);
  const Shape &shape = vector.type.shape;
  int64_t depth = shape.empty() ? 0 : k.dice.between(1, std::ssize(shape));
  std::vector<Piece> position;
  for (int64_t size : std::span(shape).first(depth))
    position.push_back(k.dice.chance(40) ? Piece(k.bounded(Index, 0, size - 1))
                                         : Piece(k.dice.below(size)));
  Type part = Type::ofRank(element, withoutLeading(shape, depth));
  if (op == "vector.extract")
    k.offer(k.define(part, "vector.extract $0[$1] : #r from #0", {vector, position}));
  else
    k.offer(k.define(vector.type, "vector.insert $0, $1[$2] : #0 into #1",
                     {k.tameOperand(part), vector, position}));
}

void emitElements(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = {element, drawShape(k, 0, 2)};
  Types lanes(type.lanes(), element);
  if (op == "vector.to_elements") {
    Value vector = k.tameOperand(type);
    return offerMoved(k, vector, k.defineAll(lanes, "$0 $1 : #1", {op, vector}));
  }
  k.offer(k.define(type, "$0 $1 : #r", {op, k.tameOperands(lanes)}));
}

void emitVectorShuffle(KernelBuilder &k, std::string_view op, ElementType element) {
  Value first = anyVector(k, element, 1, 2);
  Type second = first.type, result = first.type;
  second.shape[0] = k.dice.between(1, 4);
  result.shape[0] = k.dice.between(1, 4);
  Shape picks(result.shape[0]);
  for (int64_t &pick : picks)
    pick = k.dice.below(first.type.shape[0] + second.shape[0]);
  k.offer(k.define(result, "$0 $1, $2 [$3] : #1, #2", {op, first, k.tameOperand(second), picks}));
}

void emitInterleave(KernelBuilder &k, std::string_view op, ElementType element) {
  Type half = {element, drawShape(k, 1, 2)};
  half.shape.back() = k.dice.between(1, k.config.allows(Construct::LongVectors) ? 3 : 2);
  Type whole = half;
  whole.shape.back() *= 2;
  if (op == "vector.interleave")
    return k.offer(
        k.define(whole, "$0 $1, $2 : #1 -> #r", {op, k.tameOperand(half), k.tameOperand(half)}));
  Value vector = k.tameOperand(whole);
  offerMoved(k, vector, k.defineAll({half, half}, "$0 $1 : #1 -> $2", {op, vector, half}));
}

void emitReshape(KernelBuilder &k, std::string_view op, ElementType element) {
  Value vector = anyVector(k, element, 1, 3);
  Shape order = k.dice.permutation(vector.type.rank()), shape;
  for (int64_t axis : order)
    shape.push_back(vector.type.shape[axis]);
  if (op == "vector.transpose")
    return offerMoved(k, vector,
                      {k.define({element, shape}, "$0 $1, [$2] : #1 to #r", {op, vector, order})});
  if (shape == vector.type.shape)
    shape.insert(shape.begin() + k.dice.between(0, std::ssize(shape)), 1);
  offerMoved(k, vector, {k.reshape(vector, shape)});
}

void emitSlice(KernelBuilder &k, std::string_view op, ElementType element) {
  Value vector = anyVector(k, element, 1, 3);
  Shape offsets, sizes;
  for (int64_t size : vector.type.shape) {
    sizes.push_back(k.dice.between(1, size));
    offsets.push_back(k.dice.between(0, size - sizes.back()));
  }
  if (op == "vector.extract_strided_slice")
    return k.offer(k.define({element, sizes},
                            "$0 $1 {offsets = [$2], sizes = [$3], strides = [$4]} : #1 to #r",
                            {op, vector, offsets, sizes, Shape(sizes.size(), 1)}));
  sizes = withoutLeading(sizes, k.dice.below(std::ssize(sizes)));
  k.offer(k.define(vector.type, "$0 $1, $2 {offsets = [$3], strides = [$4]} : #1 into #2",
                   {op, k.tameOperand({element, sizes}), vector, offsets, Shape(sizes.size(), 1)}));
}

void emitVectorBitcast(KernelBuilder &k, std::string_view op, ElementType element) {
  unsigned from = widthOf(element), ratio = k.config.allows(Construct::LongVectors) ? 8 : 4;
  ElementTypeSet integers = kIntegerTypes & k.config.profile.ops.of(op);
  std::optional<ElementType> to =
      k.config.pickElement(k.dice, withWidth(integers, (from + ratio - 1) / ratio, from * ratio));
  if (!to)
    return;
  int64_t bits = std::max(from, widthOf(*to));
  if (bits / std::min(from, widthOf(*to)) <= 2 && k.dice.chance(50))
    bits *= 2;
  Shape leading(k.config.allows(Construct::MultiDimVectors) && k.dice.chance(20) ? 1 : 0, 2);
  Type source = {element, leading}, result = {*to, leading};
  source.shape.push_back(bits / from);
  result.shape.push_back(bits / widthOf(*to));
  // A float that was computed may be a zero of either sign.
  Value vector =
      isFloat(element)
          ? k.drawn(source, [&](Dice &data) { return floatOfMagnitude(data, element, -8, 8); })
          : k.operand(source);
  offerMoved(k, vector, {k.define(result, "$0 $1 : #1 to #r", {op, vector})});
}

void emitMaskOrStep(KernelBuilder &k, std::string_view op, ElementType) {
  if (op != "vector.step")
    return k.offer(makeMask(k, op, drawShape(k, 1, 2)));
  k.offerKnownIndex(k.define({Index, drawShape(k, 1, 1)}, "vector.step : #r"));
}

} // namespace vksmith::generator
