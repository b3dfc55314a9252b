// Ids, and the ways in which the threads of a workgroup or a launch talk and still give one answer.
#include "fuzz/generator/ops/Combiner.h"
#include "fuzz/generator/ops/Tile.h"

namespace vksmith::generator {
namespace {

/// One slot for each thread of a workgroup, in workgroup memory or in a column of a buffer.
struct SharedSlots {
  Values at(KernelBuilder &k, const Value &slot) const {
    if (!column)
      return {slot};
    bool isOneBlock = k.threads() == k.blockSize();
    return {isOneBlock ? slot : k.apply("arith.addi", {k.firstRow(), slot}), k.index(*column)};
  }

  Memory memory;
  std::optional<int64_t> column;
};

SharedSlots makeSharedSlots(KernelBuilder &k, ElementType element) {
  if (k.dice.chance(70))
    if (std::optional<Memory> memory = makeWorkgroupMemory(k, element, k.blockSize()))
      return {*memory, std::nullopt};
  Slots slots = makeSlots(k, element, 1);
  return {slots.memory, slots.first};
}

/// A slot that no other thread of the workgroup draws.
Value drawOwnedSlot(KernelBuilder &k) {
  Shape unused;
  return k.drawn(
      Index,
      [&](Dice &data) {
        if (unused.empty())
          unused = data.permutation(k.blockSize());
        Number slot = unused.back();
        unused.pop_back();
        return slot;
      },
      Source::Column);
}

/// In a loop, the next pass must not write what a slower thread still reads.
void endSharing(KernelBuilder &k) {
  if (k.trips() > 1)
    k.emit("gpu.barrier");
}

Value updateAtomically(KernelBuilder &k, std::string_view op, const Combiner &combiner,
                       const Value &value, const Memory &memory, const Values &indices) {
  if (op == "memref.atomic_rmw")
    return k.define(value.type, "$0 $1 $2, $3[$4] : (#2, #3) -> #r",
                    {op, combiner.atomicName, value, memory, indices});
  Value old = k.define(value.type, "$0 $1[$2] : #1 {", {op, memory, indices});
  Value current = k.freshValue(value.type);
  k.emit("^bb0($0: #0):", {current});
  k.emit("memref.atomic_yield $0 : #0\n}", {k.apply(combiner.op, {current, value})});
  return old;
}

/// A compare-and-swap loop may go round for each lane, and for other subgroups too.
bool hasRoomForAtomic(KernelBuilder &k) {
  return k.spendLoopPasses(2 * int64_t{k.config.target.subgroupSize} + 2);
}

/// Other kinds of update with the same value, each on a column of its own.
void updateMoreColumns(KernelBuilder &k, std::string_view op, const Value &value,
                       const Value &row) {
  for (const Combiner &combiner : drawMoreCombiners(k, value.element(), CombinerUse::Atomic)) {
    if (!hasRoomForAtomic(k))
      return;
    Slots slots = makeSlots(k, value.element(), 1);
    updateAtomically(k, op, combiner, value, slots.memory, {row, k.index(slots.first)});
  }
}

/// With one thread on the slot, the old value is decided, and so is an update that has an order.
void emitUncontended(KernelBuilder &k, std::string_view op, Combiner combiner,
                     ElementType element) {
  if (k.config.profile.atomicKinds.contains("assign") && k.dice.chance(25))
    combiner = {"add", "assign", isFloat(element) ? "arith.subf" : "arith.subi", kAllTypes};
  Slots slots = makeSlots(k, element, 2);
  Value value = drawCombinable(k, combiner, element, k.trips() > 1 ? 2 * k.trips() + 2 : 2);
  offerCombined(k, combiner,
                updateAtomically(k, op, combiner, value, slots.memory, slots.indices(k, 1)));
  updateMoreColumns(k, op, value, k.row());
}

void emitInWorkgroup(KernelBuilder &k, std::string_view op, const Combiner &combiner,
                     ElementType element) {
  SharedSlots slots = makeSharedSlots(k, element);
  Value first = drawCombinable(k, combiner, element, k.blockSize());
  k.store(first, slots.memory, slots.at(k, k.localId()));
  k.emit("gpu.barrier");
  int64_t last = std::min<int64_t>(k.blockSize() - 1, 3);
  Value value = drawCombinable(k, combiner, element, k.blockSize());
  updateAtomically(k, op, combiner, value, slots.memory, slots.at(k, k.bounded(Index, 0, last)));
  k.emit("gpu.barrier");
  offerCombined(k, combiner, k.load(slots.memory, slots.at(k, k.bounded(Index, 0, last))));
  endSharing(k);
}

} // namespace

void emitId(KernelBuilder &k, std::string_view op, ElementType) {
  Value id = k.define(Index, "$0 $1", {op, k.dice.pick({"x", "y", "z"})});
  // A compiler knows the size of a block, and can fold what is made of it.
  k.offerKnownIndex(id);
}

void emitExchange(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.isUniform())
    return;
  SharedSlots slots = makeSharedSlots(k, element);
  Value first = k.tameOperand(element);
  k.store(first, slots.memory, slots.at(k, k.localId()));
  k.emit("gpu.barrier");
  for (int rounds = k.dice.pick({0, 0, 1, 2}); rounds > 0; --rounds) {
    Values owned = slots.at(k, drawOwnedSlot(k));
    k.offer(k.load(slots.memory, owned));
    k.store(k.tameOperand(element), slots.memory, owned);
    k.emit("gpu.barrier");
  }
  k.offer(k.load(slots.memory, slots.at(k, k.bounded(Index, 0, k.blockSize() - 1))));
  endSharing(k);
}

void emitAllReduce(KernelBuilder &k, std::string_view op, ElementType element) {
  bool isWide = widthOf(element) == 64;
  if (!k.isUniform() || (isWide && !k.config.has(Feature::SubgroupExtendedTypes)) ||
      (!k.config.has(Feature::SubgroupArithmetic) &&
       !k.config.allows(Construct::EmulatedAllReduce)) ||
      !k.spendLoopPasses(11) || !k.spendWorkgroupBytes(8 * k.blockSize()))
    return;
  std::optional<Combiner> combiner = drawCombiner(k, element);
  if (!combiner)
    return;
  Value value = drawCombinable(k, *combiner, element, k.blockSize());
  const char *uniform =
      k.config.allows(Construct::UniformReductions) && k.dice.chance(50) ? " uniform" : "";
  if (!k.config.allows(Construct::AllReduceRegion) || k.dice.chance(75))
    return offerCombined(
        k, *combiner,
        k.define(element, "$0 $1 $2$3 {} : (#2) -> #r", {op, combiner->name, value, uniform}));
  Value result = k.define(element, "$0 $1$2 {", {op, value, uniform});
  Values pair = k.freshValues({element, element});
  k.emit("^bb0($0):", {declared(pair)});
  k.emit("gpu.yield $0 : #0\n} : (#0) -> #0", {k.apply(combiner->op, pair)});
  offerCombined(k, *combiner, result);
}

void emitAtomic(KernelBuilder &k, std::string_view op, ElementType element) {
  if (widthOf(element) == 64 &&
      !(k.config.has(Feature::Int64Atomics) && k.config.has(Feature::Int64)))
    return;
  if (!hasRoomForAtomic(k))
    return;
  std::optional<Combiner> combiner = drawCombiner(k, element, CombinerUse::Atomic);
  if (!combiner)
    return;
  if (k.dice.chance(40))
    return emitUncontended(k, op, *combiner, element);
  if (k.isUniform() && k.dice.chance(k.config.mix.workgroupAtomicPercent))
    return emitInWorkgroup(k, op, *combiner, element);
  // Threads of all workgroups meet in the first rows of one column.
  Slots slots = makeSlots(k, element, 1);
  int64_t buckets = std::min<int64_t>(k.threads(), k.dice.between(1, 6));
  Value value = drawCombinable(k, *combiner, element, k.threads());
  Value row = k.bounded(Index, 0, buckets - 1);
  updateAtomically(k, op, *combiner, value, slots.memory, {row, k.index(slots.first)});
  updateMoreColumns(k, op, value, row);
}

} // namespace vksmith::generator
