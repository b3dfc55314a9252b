// The affine dialect. The thread's row is the one operand that is a valid symbol everywhere.
#include "fuzz/generator/ops/Regions.h"
#include "fuzz/generator/ops/Tile.h"

namespace vksmith::generator {
namespace {

/// An expression of s0, whose dividend is negative for some threads.
std::string drawExpression(Dice &dice) {
  return fill("(s0 * $0 - $1) $2 $3",
              {dice.between(-5, 7), dice.between(0, 20), dice.pick({"floordiv", "ceildiv", "mod"}),
               dice.between(1, 6)});
}

} // namespace

void emitAffineMap(KernelBuilder &k, std::string_view op, ElementType) {
  std::vector<std::string> expressions(op == "affine.apply" ? 1 : k.dice.between(2, 3));
  for (std::string &expression : expressions)
    expression = drawExpression(k.dice);
  k.offer(k.define(Index, "$0 affine_map<()[s0] -> ($1)>()[$2]", {op, expressions, k.row()}));
}

void emitAffineFor(KernelBuilder &k, std::string_view, ElementType element) {
  constexpr int64_t kTrips = 4;
  if (!k.canNest(kTrips) || !k.spendLoopPasses(kTrips + 1))
    return;
  Values initial = k.tameOperands(k.someTypes(element, 0));
  Values carried = k.freshValues(typesOf(initial));
  Value counter = k.freshValue(Index);
  Values results = k.defineAll(
      typesOf(initial), "affine.for $0 = $1 to affine_map<()[s0] -> (s0 mod $2)>()[$3] step $4$5 {",
      {counter, k.dice.between(0, 1), kTrips + 1, k.row(), k.dice.between(1, 2),
       carrying(carried, initial)});
  fillLoop(k, "affine.yield", counter, carried, {false, kTrips});
  k.offerAll(results);
}

void emitAffineIf(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.canNest())
    return;
  Types types = k.someTypes(element, 0);
  const char *test =
      k.dice.pick({"s0 mod 2 == 0", "s0 mod 3 - 1 >= 0", "s0 - 2 >= 0, 5 - s0 >= 0"});
  Values results = k.defineAll(types, "affine.if affine_set<()[s0] : ($0)>()[$1]$2 {",
                               {test, k.row(), ifAny(" -> ($0)", types)});
  fillRegion(k, "affine.yield", types, {});
  k.emit("} else {");
  fillRegion(k, "affine.yield", types, {});
  k.emit("}");
  k.offerAll(results);
}

void emitAffineAccess(KernelBuilder &k, std::string_view op, ElementType element) {
  bool isVector = op.starts_with("affine.vector");
  Type type = isVector ? Type(element, {2}) : Type(element);
  Slots slots = makeSlots(k, element, 4);
  std::string place =
      fill("$0[symbol($1), symbol($1) mod 3 + $2]", {slots.memory, k.row(), slots.first});
  std::string types = slots.memory.type + (isVector ? ", " + type.name() : "");
  if (op.ends_with("load"))
    k.offer(k.define(type, "$0 $1 : $2", {op, place, types}));
  else if (op.ends_with("store"))
    k.emit("$0 $1, $2 : $3", {op, k.tameOperand(type), place, types});
  else
    k.emit("$0 $1, read, locality<1>, data : $2", {op, place, types});
}

void emitLinearize(KernelBuilder &k, std::string_view op, ElementType) {
  Shape basis(k.dice.between(2, 3));
  for (int64_t &size : basis)
    size = k.dice.between(2, 7);
  if (op == "affine.linearize_index")
    return k.offer(
        k.define(Index, "$0$1 [$2] by ($3) : index",
                 {op, k.dice.chance(50) ? " disjoint" : "", drawIndices(k, basis), basis}));
  k.offerAll(k.defineAll(Types(basis.size(), Index), "$0 $1 into ($2) : #r",
                         {op, k.bounded(Index, 0, countOf(basis) - 1), basis}));
}

} // namespace vksmith::generator
