// Structured control flow and calls.
#include "fuzz/generator/ops/Regions.h"

#include "fuzz/generator/ops/Combiner.h"
#include "fuzz/generator/ops/Tile.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

/// Barriers and collectives can go inside only if the whole workgroup takes one path.
bool drawUniformity(KernelBuilder &k) {
  return k.isUniform() &&
         k.dice.chance(k.config.uses(Family::Workgroup) || k.config.uses(Family::Subgroup) ? 40
                                                                                           : 10);
}

/// The most trips of a new loop, or nothing if there is no room for one.
std::optional<int64_t> drawTrips(KernelBuilder &k) {
  int64_t trips = k.dice.pick({2, 3, 3, 4, 4, 6, 17});
  if (!k.canNest(trips + 1) || !k.spendLoopPasses(trips + 1))
    return std::nullopt;
  return trips;
}

/// Lower bound, upper bound and step. They may lie at the type's ends, but no counter wraps.
Tuple drawBounds(Dice &data, ElementType element, bool isUnsigned, int64_t minTrips,
                 int64_t maxTrips) {
  int64_t step = data.between(1, 3), trips = data.between(minTrips, maxTrips);
  // Counted from the least value of the type, as the loop compares it.
  uint64_t least = isUnsigned ? 0 : minimumOf(element), top = unsignedOf(-1, element);
  uint64_t start = data.chance(60) ? data.between(0, 3) : anyInteger(data, element);
  start = std::min(unsignedOf(static_cast<Number>(start - least), element), top - trips * step);
  uint64_t shortfall = data.below(step);
  uint64_t end = start + trips * step;
  end -= std::min(shortfall, end);
  return {wrap(start + least, element), wrap(end + least, element), step};
}

/// What a loop passes to its next trip.
Values nextCarried(KernelBuilder &k, const Values &carried) {
  Values next = k.tameOperands(typesOf(carried));
  for (size_t i = 0; i < carried.size(); ++i) {
    if (i > 0 && carried[i].type == carried[i - 1].type && k.dice.chance(50)) {
      next[i] = carried[i - 1];
      next[i - 1] = carried[i];
    } else if (!isFloat(next[i].element()) && k.dice.chance(50)) {
      next[i] =
          k.apply(next[i].element() == I1 ? "arith.xori" : "arith.addi", {carried[i], next[i]});
    }
  }
  return next;
}

void reduceInParallel(KernelBuilder &k, std::string_view op, ElementType element) {
  std::optional<Combiner> combiner = drawCombiner(k, element);
  if (!combiner)
    return;
  bool isAffine = op == "affine.parallel";
  if (isAffine && (element == Index || combiner->name.starts_with("m") || combiner->name == "xor"))
    return;
  Slots slots = makeSlots(k, element, 3);
  Value column = k.freshValue(Index);
  Value result =
      isAffine ? k.define(element, "$0 ($1) = ($2) to ($3) reduce (\"$4\") -> (#r) {",
                          {op, column.name, slots.first, slots.first + 3, combiner->atomicName})
               : k.define(element, "$0 ($1) = ($2) to ($3) step ($4) init ($5) -> #r {",
                          {op, column, k.index(slots.first),
                           k.bounded(Index, slots.first, slots.first + 3), k.index(1),
                           k.operand(element)});
  Value term = k.load(slots.memory, {k.row(), column});
  if (isAffine) {
    k.emit("affine.yield $0 : #0\n}", {term});
  } else {
    Values pair = k.freshValues({element, element});
    k.emit("scf.reduce($0 : #0) {\n^bb0($1):", {term, declared(pair)});
    k.emit("scf.reduce.return $0 : #0\n}\n}", {k.apply(combiner->op, pair)});
  }
  k.offer(result);
}

} // namespace

std::vector<std::string> assignments(const Values &targets, const Values &sources) {
  std::vector<std::string> list;
  for (auto [target, source] : llvm::zip(targets, sources))
    list.push_back(target.name + " = " + source.name);
  return list;
}

std::string carrying(const Values &carried, const Values &initial) {
  return ifAny(" iter_args($0)", assignments(carried, initial)) + ifAny(" -> (#0)", carried);
}

void fillRegion(KernelBuilder &k, std::string_view terminator, const Types &results,
                Nesting nesting) {
  k.emit("$0$1", {terminator, ifAny(" $0 : #0", k.body({}, results, nesting))});
}

void fillLoop(KernelBuilder &k, std::string_view terminator, const Value &counter,
              const Values &carried, Nesting nesting) {
  k.enter(carried, nesting);
  k.offer(counter);
  k.addStatements();
  Values next = nextCarried(k, carried);
  k.leave();
  k.emit("$0$1\n}", {terminator, ifAny(" $0 : #0", next)});
}

void emitIf(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.canNest())
    return;
  Nesting nesting = {drawUniformity(k)};
  Types types = k.someTypes(element, 0);
  Values results = k.defineAll(types, "scf.if $0$1 {",
                               {k.condition(I1, nesting.isUniform), ifAny(" -> ($0)", types)});
  fillRegion(k, "scf.yield", types, nesting);
  if (!types.empty() || k.dice.chance(50)) {
    k.emit("} else {");
    fillRegion(k, "scf.yield", types, nesting);
  }
  k.emit("}");
  k.offerAll(results);
}

void emitFor(KernelBuilder &k, std::string_view, ElementType element) {
  std::optional<int64_t> trips = drawTrips(k);
  if (!trips)
    return;
  Nesting nesting = {drawUniformity(k), *trips};
  bool isUnsigned = k.dice.chance(25) && k.config.allows(Construct::UnsignedLoops) &&
                    (element != Index || k.config.allows(Construct::UnsignedIndexLoops));
  // Some loops always run, so that a fault in skipping one does not hide all others.
  int64_t minTrips = k.dice.chance(k.config.mix.nonEmptyLoopPercent) ? 1 : 0;
  Values bounds = k.drawnTogether(
      Types(3, element),
      [&](Dice &data) { return drawBounds(data, element, isUnsigned, minTrips, *trips); },
      nesting.isUniform ? Source::Uniform : Source::Any);
  Values initial = k.tameOperands(k.someTypes(*k.config.pickElement(k.dice, kAllTypes), 0));
  Values carried = k.freshValues(typesOf(initial));
  Value counter = k.freshValue(element);
  Values results =
      k.defineAll(typesOf(initial), "scf.for$0 $1 = $2 to $3 step $4$5$6 {",
                  {isUnsigned ? " unsigned" : "", counter, bounds[0], bounds[1], bounds[2],
                   carrying(carried, initial), element == Index ? "" : fill(" : $0", {element})});
  fillLoop(k, "scf.yield", counter, carried, nesting);
  k.offerAll(results);
}

void emitWhile(KernelBuilder &k, std::string_view, ElementType element) {
  std::optional<int64_t> trips = drawTrips(k);
  if (!trips)
    return;
  Nesting nesting = {drawUniformity(k), *trips + 1};
  // The first value of each list is the fuel, which bounds the loop whatever the data does.
  Values initial = k.tameOperands(k.someTypes(*k.config.pickElement(k.dice, kAllTypes), 0));
  initial.insert(initial.begin(), k.drawn(
                                      element, [&](Dice &data) { return data.between(0, *trips); },
                                      nesting.isUniform ? Source::Uniform : Source::Any));
  Types passedTypes = typesOf(initial);
  if (k.dice.chance(40)) {
    passedTypes = k.someTypes(element, 0);
    passedTypes.insert(passedTypes.begin(), element);
  }
  Values before = k.freshValues(typesOf(initial)), after = k.freshValues(passedTypes);
  Values results = k.defineAll(passedTypes, "scf.while ($0) : (#1) -> (#r) {",
                               {assignments(before, initial), initial});
  k.enter(before, nesting);
  if (k.dice.chance(50))
    k.addStatements();
  Value goesOn = k.compare("sgt", before[0], k.constant(element, 0));
  if (!nesting.isUniform && k.dice.chance(30))
    goesOn = k.apply("arith.andi", {goesOn, k.apply("arith.ori", {k.condition(), k.operand(I1)})});
  Values passed = passedTypes == typesOf(before) && k.dice.chance(50)
                      ? Values(before.begin() + 1, before.end())
                      : k.tameOperands({passedTypes.begin() + 1, passedTypes.end()});
  passed.insert(passed.begin(), before[0]);
  k.leave();
  k.emit("scf.condition($0) $1 : #1\n} do {\n^bb0($2):", {goesOn, passed, declared(after)});
  Types nextTypes = typesOf({initial.begin() + 1, initial.end()});
  Values next = k.body(after, nextTypes, nesting);
  next.insert(next.begin(), k.apply("arith.subi", {after[0], k.constant(element, 1)}));
  k.emit("scf.yield $0 : #0\n}", {next});
  k.offerAll(results);
}

void emitIndexSwitch(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.canNest())
    return;
  Nesting nesting = {drawUniformity(k)};
  Shape labels = k.dice.pick<Shape>({{0, 1, 2, 3}, {5, 2, 9, 0}, {-1, 0, INT32_MAX, INT32_MIN}});
  if (labels[0] < 0 && !k.config.allows(Construct::NegativeCaseLabels))
    labels = {1, 1000, 3, 0};
  int cases = k.dice.between(0, 3);
  Value selector = k.drawn(
      Index, [&](Dice &data) { return labels[data.between(0, cases)]; },
      nesting.isUniform ? Source::Uniform : Source::Column);
  Types types = k.someTypes(element, 0);
  Values results = k.defineAll(types, "scf.index_switch $0$1", {selector, ifAny(" -> $0", types)});
  for (int i = 0; i <= cases; ++i) {
    k.emit(i < cases ? "case $0 {" : "default {", {labels[i]});
    fillRegion(k, "scf.yield", types, nesting);
    k.emit("}");
  }
  k.offerAll(results);
}

void emitExecuteRegion(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.canNest())
    return;
  Types types = k.someTypes(element, 0);
  Values results = k.defineAll(types, "scf.execute_region$0 {", {ifAny(" -> ($0)", types)});
  fillRegion(k, "scf.yield", types, {true});
  k.emit("}");
  k.offerAll(results);
}

void emitParallel(KernelBuilder &k, std::string_view op, ElementType element) {
  if (!k.spendLoopPasses(4))
    return;
  if (op != "scf.forall")
    return reduceInParallel(k, op, element);
  // Each iteration has its own slot, since they may run in any order.
  Slots slots = makeSlots(k, element, 3);
  Value term = k.operand(element), column = k.freshValue(Index);
  k.emit("scf.forall ($0) = ($1) to ($2) step (1) {",
         {column, slots.first, k.bounded(Index, slots.first, slots.first + 3)});
  Values slot = {k.row(), column};
  k.store(k.apply("arith.addi", {k.load(slots.memory, slot), term}), slots.memory, slot);
  k.emit("}");
}

void emitCall(KernelBuilder &k, std::string_view, ElementType element) {
  int calls = k.dice.between(1, 2);
  if (k.launch.isInline || !k.canNest(calls))
    return;
  Values parameters = k.freshValues(k.someTypes(element, 0));
  Types types = k.someTypes(element, 0);
  std::string name = k.freshName(k.launch.name + "_function");
  k.beginFunction();
  k.emit("func.return$0", {ifAny(" $0 : #0", k.functionBody(parameters, types, calls))});
  Writer::Function function = k.endFunction();
  k.launch.symbols +=
      fill("func.func private @$0($1) -> ($2) {\n$3}\n",
           {name, declared(function.withImports(parameters)), types, function.text()});
  for (; calls > 0; --calls)
    k.offerAll(k.defineAll(types, "func.call @$0($1) : (#1) -> (#r)",
                           {name, function.withImports(k.tameOperands(typesOf(parameters)))}));
}

} // namespace vksmith::generator
