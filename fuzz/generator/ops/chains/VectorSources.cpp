#include "fuzz/generator/ops/chains/VectorSources.h"

#include "fuzz/generator/ops/chains/Hiding.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostElementsByName = 8;

Value splat(KernelBuilder &k, const Type &type) {
  Number number = isFloat(type.element) ? fromDouble(k.dice.pick({0, 0, 1, -2}))
                                        : k.dice.pick({0, 0, 1, -1, 5});
  return k.constant(type, number);
}

Value broadcast(KernelBuilder &k, const Type &type) {
  Type source = type.element;
  if (k.dice.chance(45)) {
    source = {type.element,
              {type.shape.begin() + k.dice.between(0, type.rank()), type.shape.end()}};
    for (int64_t &size : source.shape)
      size = k.dice.chance(30) ? 1 : size;
  }
  return k.define(type, "vector.broadcast $0 : #0 to #r", {k.tameOperand(source)});
}

Value transposed(KernelBuilder &k, const Type &type) {
  Shape order = k.dice.permutation(type.rank()), shape(order.size());
  for (auto [to, from] : llvm::enumerate(order))
    shape[from] = type.shape[to];
  return k.define(type, "vector.transpose $0, [$1] : #0 to #r",
                  {drawSource(k, {type.element, shape}), order});
}

Value fromElements(KernelBuilder &k, const Type &type) {
  Values few = k.tameOperands(Types(k.dice.between(1, 3), type.element)), lanes;
  for (int64_t lane = 0; lane < type.lanes(); ++lane)
    lanes.push_back(k.dice.pick(few));
  return k.define(type, "vector.from_elements $0 : #r", {lanes});
}

Value maskOp(KernelBuilder &k, const Shape &shape) {
  if (k.dice.chance(60)) {
    Values bounds;
    for (int64_t size : shape)
      bounds.push_back(k.dice.chance(30) ? k.index(size) : indexBetween(k, -1, size + 1));
    return k.define({I1, shape}, "vector.create_mask $0 : #r", {bounds});
  }
  Shape bounds;
  bool isEmpty = k.dice.chance(15);
  for (int64_t size : shape)
    bounds.push_back(isEmpty ? 0 : k.dice.pick<int64_t>({size, k.dice.between(1, size)}));
  return k.define({I1, shape}, "vector.constant_mask [$0] : #r", {bounds});
}

} // namespace

Shape drawChainShape(Dice &dice, int leastRank, int mostRank) {
  Shape shape(dice.between(leastRank, mostRank));
  for (int64_t &size : shape)
    size = shape.size() == 1   ? dice.pick({1, 2, 3, 4, 4, 6, 8})
           : shape.size() == 2 ? dice.pick({1, 1, 2, 2, 3, 4, 4})
                               : dice.pick({1, 1, 2, 2, 3});
  return shape;
}

Shape drawRegrouping(Dice &dice, int64_t lanes) {
  Shape shape(dice.between(lanes == 1 ? 0 : 1, 3), 1);
  for (int64_t factor = 2; lanes > 1; ++factor)
    for (; lanes % factor == 0; lanes /= factor)
      shape[dice.below(std::ssize(shape))] *= factor;
  return shape;
}

Value distinctConstant(KernelBuilder &k, const Type &type) {
  Numbers numbers;
  int first = k.dice.between(-20, 10);
  for (int64_t lane = 0; lane < type.lanes(); ++lane)
    numbers.push_back(type.element == I1      ? -k.dice.below(2)
                      : isFloat(type.element) ? fromDouble(static_cast<double>(first + lane) / 2)
                                              : first + lane);
  return k.define(type, "arith.constant $0", {typedLiteral(numbers, type)});
}

Value drawSource(KernelBuilder &k, const Type &type) {
  if (!type.isVector)
    return k.dice.chance(15) ? splat(k, type) : k.tameOperand(type);
  if (type.element == I1 && type.rank() > 0 && k.dice.chance(50))
    return maskOp(k, type.shape);
  if (type.element == Index && type.rank() == 1 && k.dice.chance(40))
    return k.define(type, "vector.step : #r");
  switch (k.dice.below(12)) {
  case 0:
    return splat(k, type);
  case 1:
    return distinctConstant(k, type);
  case 2:
  case 3:
    return broadcast(k, type);
  case 4:
    return k.reshape(k.tameOperand({type.element, drawRegrouping(k.dice, type.lanes())}),
                     type.shape);
  case 5:
    return type.rank() > 1 ? transposed(k, type) : k.tameOperand(type);
  case 6:
    return type.lanes() <= kMostElementsByName ? fromElements(k, type) : broadcast(k, type);
  default:
    return k.tameOperand(type);
  }
}

Value drawTellingMask(KernelBuilder &k, const Shape &shape) {
  if (k.dice.chance(25))
    return k.constant({I1, shape}, k.dice.pick({0, 1, 1}));
  return drawSource(k, {I1, shape});
}

} // namespace vksmith::generator
