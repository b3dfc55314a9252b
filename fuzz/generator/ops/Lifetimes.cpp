// Allocations that outlive the place where they are made, and memrefs that must not be confused.
#include "fuzz/generator/ops/Tile.h"

namespace vksmith::generator {
namespace {

/// Allocations of two elements, each made from older ones.
class Lineage {
public:
  Lineage(KernelBuilder &k, ElementType element)
      : k(k), type(fill("memref<2x$0>", {element})), seeds(k.tameOperands(Types(2, element))) {}

  Memory name() { return {k.freshName("%m"), type, seeds[0].element()}; }
  Memory first(int seed) {
    Memory made = k.defineMemory(seeds[0].element(), type, "memref.alloc() : #r");
    for (int at : {0, 1})
      k.store(seeds[seed ^ at], made, {k.index(at)});
    return made;
  }
  /// Writes the new one before it reads the old one, so that sharing their memory shows.
  Memory after(const Memory &old) {
    Memory made = first(0);
    k.store(k.load(old, {k.index(0)}), made, {k.index(1)});
    k.store(k.load(old, {k.index(1)}), made, {k.index(0)});
    return made;
  }
  void free(const Memory &memory) { k.emit("memref.dealloc $0 : #0", {memory}); }
  void finish(const Memory &memory) {
    for (int at : {0, 1})
      k.offer(k.load(memory, {k.index(at)}));
    free(memory);
  }

private:
  KernelBuilder &k;
  std::string type;
  Values seeds;
};

/// Each trip frees the oldest of up to two allocations, and adds one.
void carryThroughFor(KernelBuilder &k, Lineage &lineage, const Value &trips) {
  std::vector<Memory> carried, results;
  std::vector<std::string> initial;
  for (int count = k.dice.between(1, 2); count > 0; --count) {
    carried.push_back(lineage.name());
    results.push_back(lineage.name());
    initial.push_back(fill("$0 = $1", {carried.back(), lineage.first(count % 2)}));
  }
  k.defineAs(results, "scf.for $0 = $1 to $2 step $3 iter_args($4) -> (#r) {",
             {k.freshName("%i"), k.index(0), trips, k.index(1), initial});
  carried.push_back(lineage.after(carried.front()));
  lineage.free(carried.front());
  carried.erase(carried.begin());
  k.emit("scf.yield $0 : #0\n}", {carried});
  for (const Memory &result : results)
    lineage.finish(result);
}

/// Only some trips replace the allocation.
void carryThroughWhile(KernelBuilder &k, Lineage &lineage, const Value &trips) {
  Value skipped = k.bounded(Index, 1, 3);
  Values fuel = k.freshValues(Types(3, Index));
  Memory before = lineage.name(), old = lineage.name(), next = lineage.name(),
         result = lineage.name();
  k.defineAs(std::vector<Piece>{fuel[2], result}, "scf.while ($0 = $1, $2 = $3) : (#r) -> (#r) {",
             {fuel[0], trips, before, lineage.first(1)});
  k.emit("scf.condition($0) $1, $2 : #1, #2\n} do {\n^bb0($3: #3, $4: #4):",
         {k.compare("sgt", fuel[0], k.index(0)), fuel[0], before, fuel[1], old});
  k.defineAs(next, "scf.if $0 -> (#r) {", {k.compare("ne", fuel[1], skipped)});
  Memory made = lineage.after(old);
  lineage.free(old);
  k.emit("scf.yield $0 : #0\n} else {\nscf.yield $1 : #1\n}", {made, old});
  k.emit("scf.yield $0, $1 : #0, #1\n}", {k.apply("arith.subi", {fuel[1], k.index(1)}), next});
  lineage.finish(result);
}

/// A memref.alloc outlives the scope that ends a memref.alloca.
void leaveScope(KernelBuilder &k, Lineage &lineage) {
  Memory result = lineage.name();
  k.defineAs(result, "memref.alloca_scope -> (#r) {", {});
  Memory old = lineage.first(1), made = lineage.after(old);
  lineage.free(old);
  k.emit("memref.alloca_scope.return $0 : #0\n}", {made});
  lineage.finish(result);
}

/// Four elements of a tile, `step` apart.
View partOf(KernelBuilder &k, const View &whole, const Value &start, int64_t step) {
  return defineView(k, {whole.memory, {4}, {step}, std::nullopt, whole.space},
                    "memref.subview $0[$1] [4] [$2] : #0 to #r", {whole.memory, start, step});
}

} // namespace

void emitCarriedAllocation(KernelBuilder &k, std::string_view, ElementType element) {
  constexpr int64_t kMostTrips = 4;
  if (!k.spendLoopPasses(kMostTrips + 2))
    return;
  Lineage lineage(k, element);
  int form = k.dice.below(5);
  if (form == 4)
    return leaveScope(k, lineage);
  Value trips = k.bounded(Index, 0, kMostTrips);
  (form < 2 ? carryThroughFor : carryThroughWhile)(k, lineage, trips);
}

void emitDistinctObjects(KernelBuilder &k, std::string_view op, ElementType element) {
  Tile tile = makeTile(k, element);
  // Two halves, or the even and the odd elements.
  int64_t step = k.dice.between(1, 2);
  std::vector<Memory> parts = {partOf(k, tile.view, k.index(0), step).memory,
                               partOf(k, tile.view, k.index(step == 1 ? 4 : 1), step).memory};
  std::vector<Memory> distinct = parts;
  for (Memory &memory : distinct)
    memory.name = k.freshName("%m");
  k.defineAs(distinct, "$0 $1 : #1", {op, parts});
  for (const Memory &memory : distinct) {
    Value value = k.tameOperand(element);
    k.store(value, memory, drawIndices(k, {4}));
  }
  k.offer(k.load(distinct[0], drawIndices(k, {4})));
  show(k, tile);
}

void emitSelfCopy(KernelBuilder &k, std::string_view op, ElementType element) {
  if (!k.spendLoopPasses(5))
    return;
  Tile tile = makeTile(k, element);
  // The target is the source in some threads, and the other half in the rest.
  Value start = k.select(k.condition(), k.index(0), k.index(4));
  k.emit("$0 $1, $2 : #1 to #2",
         {op, partOf(k, tile.view, k.index(0), 1).memory, partOf(k, tile.view, start, 1).memory});
  show(k, tile);
}

} // namespace vksmith::generator
