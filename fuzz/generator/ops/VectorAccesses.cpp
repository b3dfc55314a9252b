// Vector ops that read and write memory.
#include "fuzz/generator/ops/Tile.h"
#include "fuzz/generator/ops/Vectors.h"

namespace vksmith::generator {
namespace {

/// How far from the first slot an access may start.
constexpr int64_t kSlack = 2;

struct Transfer {
  Shape shape, maskShape;
  Values indices;
  std::string attributes;
};

/// Along an axis that is not marked in bounds, the vector may run past the end of `view`.
Transfer drawTransfer(KernelBuilder &k, const View &view, bool mayBroadcast) {
  int64_t rank = std::ssize(view.sizes);
  Shape axes = k.dice.permutation(rank), sizes(rank, 0), lastStarts = view.sizes;
  axes.resize(k.dice.between(1, rank));
  Transfer transfer;
  std::vector<std::string> results, inBounds;
  for (int64_t &last : lastStarts)
    --last;
  for (int64_t axis : axes) {
    bool isInBounds = k.dice.chance(40);
    sizes[axis] = k.dice.between(1, std::min<int64_t>(view.sizes[axis], axes.size() == 1 ? 4 : 3));
    lastStarts[axis] = isInBounds ? view.sizes[axis] - sizes[axis] : view.sizes[axis];
    transfer.shape.push_back(sizes[axis]);
    results.push_back(fill("d$0", {axis}));
    inBounds.emplace_back(isInBounds ? "true" : "false");
  }
  if (mayBroadcast && k.dice.chance(20)) {
    transfer.shape.insert(transfer.shape.begin(), 2);
    results.insert(results.begin(), "0");
    inBounds.insert(inBounds.begin(), "true");
  }
  // A mask has the memory's order of axes, not the vector's.
  std::erase(sizes, 0);
  transfer.maskShape = sizes;
  for (int64_t last : lastStarts)
    transfer.indices.push_back(k.bounded(Index, 0, last));
  transfer.attributes = fill("{in_bounds = [$0], permutation_map = affine_map<($1) -> ($2)>}",
                             {inBounds, rank == 1 ? "d0" : "d0, d1", results});
  return transfer;
}

} // namespace

void emitVectorAccess(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = {element, drawShape(k, 1, 1)};
  Slots slots = makeSlots(k, element, type.lanes() + kSlack);
  Values indices = slots.indices(k, kSlack);
  if (op == "vector.load")
    k.offer(k.define(type, "$0 $1[$2] : #1, #r", {op, slots.memory, indices}));
  else
    k.emit("$0 $1, $2[$3] : #2, #1", {op, k.tameOperand(type), slots.memory, indices});
}

void emitMaskedAccess(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = {element, drawShape(k, 1, 1)};
  Slots slots = makeSlots(k, element, type.lanes() + kSlack);
  std::string access =
      fill("$1[$2], $3, $4 : #1, #3, #4", {op, slots.memory, slots.indices(k, kSlack),
                                           drawMask(k, type.shape), k.tameOperand(type)});
  if (op.ends_with("load"))
    k.offer(k.define(type, "$0 $1 into #r", {op, access}));
  else
    k.emit("$0 $1", {op, access, slots.memory});
}

void emitGatherOrScatter(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = {element, drawShape(k, 1, 1)};
  int64_t reach = type.lanes() + kSlack;
  Slots slots = makeSlots(k, element, reach + kSlack);
  // No two lanes have one offset, since the order of a scatter's stores is open.
  Shape unused;
  Type offsetType = type.with(*k.config.pickElement(k.dice, kWords | ElementTypeSet{Index}));
  Value offsets = k.drawn(offsetType, [&](Dice &data) {
    if (std::ssize(unused) <= kSlack)
      unused = data.permutation(reach);
    Number offset = unused.back();
    unused.pop_back();
    return offset;
  });
  Values indices = slots.indices(k, kSlack);
  Values rest = {drawMask(k, type.shape), k.tameOperand(type)};
  if (op == "vector.scatter")
    return k.emit("$0 $1[$2] [$3], $4 : #1, #3, #4", {op, slots.memory, indices, offsets, rest});
  k.offer(k.define(type, "$0 $1[$2] [$3], $4 : #1, #3, #4 into #r",
                   {op, slots.memory, indices, offsets, rest}));
}

void emitTransfer(KernelBuilder &k, std::string_view op, ElementType element) {
  Tile tile = makeTile(k, element);
  View view = k.dice.chance(50) ? expand(k, tile.view) : tile.view;
  bool reads = op == "vector.transfer_read";
  Transfer transfer = drawTransfer(k, view, reads);
  Type type = {element, transfer.shape};
  Value value = k.tameOperand(reads ? Type(element) : type);
  enum { Unmasked, ByOperand, ByRegion };
  int masking = k.dice.pick({Unmasked, Unmasked, ByOperand, ByRegion});
  Value mask = masking == Unmasked ? Value() : drawMask(k, transfer.maskShape);
  std::string line =
      fill(reads ? "$0 $1[$2], $3$4 $5 : #1, $6" : "$0 $3, $1[$2]$4 $5 : $6, #1",
           {op, view.memory, transfer.indices, value, masking == ByOperand ? ", " + mask.name : "",
            transfer.attributes, type});
  if (masking == ByRegion)
    line = fill("vector.mask $0 { $1 } : #0$2", {mask, line, reads ? " -> " + type.name() : ""});
  if (reads)
    return k.offer(k.define(type, "$0", {line}));
  k.emit("$0", {line, value});
  show(k, tile);
}

} // namespace vksmith::generator
