#include "fuzz/generator/ops/chains/Accesses.h"

#include "fuzz/generator/ops/Combiner.h"
#include "fuzz/generator/ops/chains/VectorSources.h"
#include "fuzz/generator/ops/chains/VectorSteps.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {

Accessor::Accessor(KernelBuilder &k, Window window) : k(k), window(std::move(window)) {}

Accessor::Place Accessor::drawContiguous(int64_t rank) {
  Place place;
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    bool isSpanned = static_cast<int64_t>(axis) + rank >= window.rank();
    int64_t length = isSpanned ? dice.pick<int64_t>({size, dice.between(1, size)}) : 1;
    if (isSpanned)
      place.shape.push_back(length);
    place.indices.push_back(indexBetween(k, 0, size - length));
  }
  return place;
}

/// Along an axis that is not marked in bounds, the vector may run past the end.
Accessor::Place Accessor::drawTransfer(bool mayBroadcast) {
  int64_t rank = dice.between(window.rank() > 0 && dice.chance(92), window.rank());
  Shape axes = axesFrom(window.rank() - rank, rank), lengths(sizes.size(), 0), lastStarts;
  if (dice.chance(35)) {
    axes = dice.permutation(window.rank());
    axes.resize(rank);
  }
  for (int64_t size : sizes)
    lastStarts.push_back(size - 1);
  Place place;
  std::vector<std::string> names, results, inBounds;
  int boundedPercent = dice.pick({0, 50, 100, 100});
  for (int64_t axis : axes) {
    bool isInBounds = dice.perhaps(boundedPercent);
    int64_t size = sizes[axis];
    lengths[axis] = dice.pick<int64_t>({size, dice.between(1, size + !isInBounds)});
    lastStarts[axis] = isInBounds ? size - lengths[axis] : size - 1;
    place.shape.push_back(lengths[axis]);
    results.push_back(fill("d$0", {axis}));
    inBounds.emplace_back(isInBounds ? "true" : "false");
  }
  if (mayBroadcast && countOf(place.shape) * 2 <= kMostChainLanes && dice.chance(20)) {
    int at = dice.between(0, rank);
    place.shape.insert(place.shape.begin() + at, dice.between(1, 2));
    results.insert(results.begin() + at, "0");
    inBounds.insert(inBounds.begin() + at, "true");
  }
  std::erase(lengths, 0);
  place.maskShape = lengths;
  for (int64_t last : lastStarts) {
    names.push_back(fill("d$0", {names.size()}));
    place.indices.push_back(indexBetween(k, 0, last));
  }
  place.attributes = fill("{in_bounds = [$0], permutation_map = affine_map<($1) -> ($2)>}",
                          {inBounds, names, results});
  return place;
}

const Accessor::Place &Accessor::again(std::optional<Place> &last,
                                       llvm::function_ref<Place()> draw) {
  if (!last || dice.chance(40))
    last = draw();
  return *last;
}

void Accessor::show(const Value &value) {
  growAndShow(k, value, value.type.isVector ? dice.pick({0, 0, 1, 1, 2}) : 0);
}

void Accessor::scalar(bool reads) {
  const Place &place = again(lastScalar, [&] { return drawContiguous(0); });
  if (dice.chance(25)) {
    std::vector<std::string> subscripts;
    for (int64_t size : sizes)
      subscripts.push_back(dice.chance(50) ? std::to_string(dice.below(size))
                                           : fill("symbol($0)", {symbolBetween(k, 0, size - 1)}));
    if (reads)
      return show(k.define(memory.element, "affine.load $0[$1] : #0", {memory, subscripts}));
    return k.emit("affine.store $0, $1[$2] : #1",
                  {k.tameOperand(memory.element), memory, subscripts});
  }
  if (reads)
    return show(k.load(memory, place.indices));
  std::optional<Combiner> combiner = drawCombiner(k, memory.element, CombinerUse::Atomic);
  if (combiner && memory.element != Index && dice.chance(15))
    return show(
        k.define(memory.element, "memref.atomic_rmw $0 $1, $2[$3] : (#1, #2) -> #r",
                 {combiner->atomicName, k.tameOperand(memory.element), memory, place.indices}));
  k.store(k.tameOperand(memory.element), memory, place.indices);
}

void Accessor::contiguous(bool reads) {
  Place place = dice.chance(25) ? drawContiguous(dice.between(1, window.rank()))
                                : again(lastRun, [&] { return drawContiguous(1); });
  Type type = {memory.element, place.shape};
  if (reads)
    return show(k.define(type, "vector.load $0[$1] : #0, #r", {memory, place.indices}));
  k.emit("vector.store $0, $1[$2] : #1, #0", {drawSource(k, type), memory, place.indices});
}

void Accessor::masked(bool reads) {
  const Place &place = again(lastRun, [&] { return drawContiguous(1); });
  Type type = {memory.element, place.shape};
  std::string access =
      fill("$0[$1], $2, $3 : #0, #2, #3",
           {memory, place.indices, drawTellingMask(k, type.shape), drawSource(k, type)});
  if (reads)
    return show(k.define(type, "$0 $1 into #r",
                         {dice.pick({"vector.maskedload", "vector.expandload"}), access}));
  k.emit("$0 $1", {dice.pick({"vector.maskedstore", "vector.compressstore"}), access});
}

/// No two lanes have one offset, since the order of a scatter's stores is open.
void Accessor::indexed(bool reads) {
  const Place &place = again(lastRun, [&] { return drawContiguous(1); });
  int64_t count = place.shape[0];
  bool isInOrder = dice.chance(50);
  Shape shape = reads && dice.chance(30) ? drawRegrouping(dice, count) : place.shape;
  Type type = {memory.element, shape.empty() ? place.shape : shape};
  Type offsetType = type.with(dice.pick({Index, I32}));
  Value offsets =
      isInOrder && offsetType.element == Index && type.rank() == 1 && dice.chance(50)
          ? k.define(offsetType, "vector.step : #r")
          : k.define(offsetType, "arith.constant $0",
                     {typedLiteral(isInOrder ? axesFrom(0, count) : dice.permutation(count),
                                   offsetType)});
  std::string access =
      fill("$0[$1] [$2], $3, $4 : #0, #2, #3, #4",
           {memory, place.indices, offsets, drawTellingMask(k, type.shape), drawSource(k, type)});
  reads ? show(k.define(type, "vector.gather $0 into #r", {access}))
        : k.emit("vector.scatter $0", {access});
}

void Accessor::transfer(bool reads) {
  Place place = reads && dice.chance(25) ? drawTransfer(true)
                                         : again(lastTransfer, [&] { return drawTransfer(false); });
  Type type = {memory.element, place.shape};
  Value value = drawSource(k, reads ? Type(memory.element) : type);
  enum { Unmasked, ByOperand, ByRegion };
  int masking = place.maskShape.empty()
                    ? Unmasked
                    : dice.pick({Unmasked, Unmasked, Unmasked, ByOperand, ByRegion});
  Value mask = masking == Unmasked ? Value() : drawTellingMask(k, place.maskShape);
  std::string line = fill(reads ? "vector.transfer_read $0[$1], $2$3 $4 : #0, $5"
                                : "vector.transfer_write $2, $0[$1]$3 $4 : $5, #0",
                          {memory, place.indices, value,
                           masking == ByOperand ? ", " + mask.name : "", place.attributes, type});
  if (masking == ByRegion)
    line = fill("vector.mask $0 { $1 } : #0$2", {mask, line, reads ? " -> " + type.name() : ""});
  reads ? show(k.define(type, "$0", {line})) : k.emit("$0", {line});
}

void Accessor::copy(bool reads) {
  Array other = makeArray(k, memory.element, sizes);
  k.emit("memref.copy $0, $1 : #0 to #1",
         {reads ? memory : other.whole.memory, reads ? other.whole.memory : memory});
  finishArray(k, other, reads);
}

void Accessor::query() {
  if (window.rank() == 0 || dice.chance(20))
    return k.emit("memref.prefetch $0[$1], read, locality<3>, data : #0",
                  {memory, drawContiguous(0).indices});
  k.output(
      k.define(Index, "memref.dim $0, $1 : #0", {memory, indexBetween(k, 0, window.rank() - 1)}));
}

void Accessor::touch() {
  using A = Accessor;
  if (dice.chance(10))
    return query();
  if (!lastForm || dice.chance(40))
    lastForm = window.hasUnitStride()
                   ? dice.pick({&A::scalar, &A::scalar, &A::transfer, &A::transfer, &A::transfer,
                                &A::contiguous, &A::masked, &A::indexed, &A::copy})
                   : dice.pick({&A::scalar, &A::scalar, &A::transfer, &A::transfer, &A::copy});
  (this->*lastForm)(dice.chance(55));
}

void Accessor::touchByName() {
  Values indices;
  for (int64_t size : sizes)
    indices.push_back(k.index(dice.below(size)));
  if (dice.chance(40))
    return k.offer(k.load(memory, indices));
  k.store(k.tameOperand(memory.element), memory, indices);
}

void emitAccessChain(KernelBuilder &k, std::string_view op, ElementType element) {
  Array array = makeArray(k, element, drawChainShape(k.dice, k.dice.chance(95), 3));
  Window view = array.whole;
  for (int count = op == "memref.subview" ? k.dice.pick({1, 2, 2, 3}) : k.dice.pick({0, 0, 1});
       count > 0; --count)
    view = drawView(k, view);
  // Through two names, so that a pass must see that they alias.
  Accessor inner(k, view), outer(k, array.whole);
  for (int count = k.dice.pick({1, 1, 2, 2, 3, 4}); count > 0; --count)
    (k.dice.chance(85) ? inner : outer).touch();
  finishArray(k, array, k.dice.chance(80));
}

} // namespace vksmith::generator
