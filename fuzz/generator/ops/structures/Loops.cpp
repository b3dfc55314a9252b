// scf.for and scf.while, with bounds that a pass may know in whole or in part.
#include "fuzz/generator/ops/Regions.h"
#include "fuzz/generator/ops/structures/Structure.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostTrips = 8;

} // namespace

/// They may lie at the type's ends, or be the wrong way round, but no counter wraps.
Structure::Bounds Structure::drawBounds(ElementType counter, bool mayBeUnsigned) {
  bool isUnsigned = mayBeUnsigned && k.config.allows(Construct::UnsignedLoops) && dice.chance(20);
  // An index must mean the same at 32 bits as at 64.
  __int128 least = isUnsigned ? 0 : minimumOf(counter), most = maximumOf(counter);
  if (isUnsigned && counter != Index)
    most = 2 * most + 1;
  int64_t trips = dice.pick({0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8});
  int64_t longest = std::min<__int128>((most - least) / (kMostTrips + 1), maximumOf(counter));
  int64_t step =
      std::min(dice.pick<int64_t>({1, 1, 1, 1, 2, 2, 3, 4, 5, 7, 8, 100, longest}), longest);
  __int128 span = __int128{trips} * step;
  __int128 lower =
      dice.chance(80) ? dice.pick({0, 0, 0, 0, 1, 2, 3, -1, -5}) : dice.pick({least, most});
  lower = std::clamp(lower, least, most - span);
  __int128 upper = std::max(lower + span - (dice.chance(50) ? dice.bits(62) % step : 0), least);
  if (trips == 0 && dice.chance(40))
    upper = std::max(lower - dice.between(1, 9), least);
  auto number = [&](__int128 value) { return wrap(static_cast<uint64_t>(value), counter); };

  int hiddenPercent = dice.pick({0, 0, 30, 60});
  auto bound = [&](__int128 value) {
    return dice.perhaps(hiddenPercent) ? hidden(k, counter, number(value))
                                       : k.constant(counter, number(value));
  };
  Bounds bounds = {bound(lower), {}, bound(step), isUnsigned};
  bool fits = upper - lower <= maximumOf(counter);
  if (upper == lower && dice.chance(40))
    bounds.upper = bounds.lower;
  else if (fits && dice.chance(20))
    bounds.upper = k.apply("arith.addi", {bounds.lower, k.constant(counter, number(upper - lower))},
                           !isUnsigned && dice.chance(50) ? " overflow<nsw>" : "");
  else if (counter == Index && fits && upper > lower && lower >= 0 && dice.chance(15))
    bounds.upper =
        k.define(Index, "affine.min affine_map<()[s0] -> ($0, s0)>()[$1]",
                 {number(upper), symbolBetween(k, 0, std::min<Number>(number(upper), 50) + 1)});
  else if (dice.perhaps(hiddenPercent))
    bounds.upper = k.drawn(
        counter,
        [&](Dice &data) {
          return number(std::max(upper - __int128{data.pick({0, 0, 1, 2, 9})} * step, least));
        },
        Source::Column);
  else
    bounds.upper = k.constant(counter, number(upper));
  return bounds;
}

/// The counter, scaled or shifted, or the size of the tile that it starts.
Value Structure::drawCounterUse(const Value &counter, const Bounds &bounds) {
  if (counter.element() == Index && k.config.allows(Family::Affine) &&
      !k.config.shuns("affine.min", Index) && !bounds.isUnsigned && dice.chance(25))
    return k.define(Index,
                    dice.chance(70)
                        ? "affine.min affine_map<(d0)[s0, s1] -> (s1, s0 - d0)>($0)[$1, $2]"
                        : "affine.max affine_map<(d0)[s0, s1] -> (-s1, d0 - s0)>($0)[$1, $2]",
                    {counter, bounds.upper, bounds.step});
  Value use = counter;
  for (int count = dice.pick({0, 0, 1, 1, 2}); count > 0; --count) {
    int number = dice.pick({2, 3, 1, 0, -1, -2, 100});
    Value other = k.constant(counter.type, number);
    if (dice.chance(40)) {
      k.atKernelEntry([&] { other = hidden(k, counter.type, number); });
      k.imported(other);
    }
    use = k.apply(dice.pick({"arith.addi", "arith.muli"}), {use, other});
  }
  return use;
}

Values Structure::forLoop(const Values &initial, bool isPerfect) {
  ElementType type = kWords.has(element) && dice.chance(50) ? element : Index;
  Bounds bounds = drawBounds(type, true);
  Values carried = k.freshValues(typesOf(initial));
  Value counter = k.freshValue(type);
  Values results = k.defineAll(typesOf(initial), "scf.for$0 $1 = $2 to $3 step $4$5$6 {",
                               {bounds.isUnsigned ? " unsigned" : "", counter, bounds.lower,
                                bounds.upper, bounds.step, carrying(carried, initial),
                                type == Index ? "" : fill(" : $0", {type})});
  k.enter({}, {false, kMostTrips});
  Values next;
  if (isPerfect && k.canNest(kMostTrips)) {
    outerCounters.push_back(counter);
    next = forLoop(carried, false);
  } else {
    Values atHand = carried;
    llvm::append_range(atHand, initial);
    Values uses = std::exchange(outerCounters, {});
    if (dice.chance(85))
      uses.push_back(drawCounterUse(counter, bounds));
    llvm::append_range(atHand, uses);
    fillBody(atHand);
    next = drawPassed(typesOf(carried), atHand);
    for (size_t at = 0; at < next.size(); ++at)
      if (int form = dice.below(4); form <= 1)
        next[at] = form == 0 ? carried[at] : mix(carried[at], next[at]);
    for (const Value &use : uses)
      record(use, carried, next);
  }
  k.leave();
  k.emit("scf.yield$0\n}", {ifAny(" $0 : #0", next)});
  return results;
}

/// Folds a counter into a carried integer, so that each trip shows, or else stores it.
void Structure::record(Value use, const Values &carried, Values &next) {
  for (auto [before, after] : llvm::zip(carried, next)) {
    bool converts = (use.element() == Index) != (before.element() == Index);
    if (before.type.isVector || isFloat(before.element()) || before.element() == I1 ||
        (!converts && use.type != before.type))
      continue;
    if (converts)
      use = k.convert("arith.index_cast", use, before.element());
    after = k.apply(
        "arith.addi",
        {dice.chance(50) ? after : k.apply("arith.muli", {before, k.constant(before.type, 3)}),
         use});
    return;
  }
  k.output(use);
}

/// A counter bounds it. All else that its regions pass on is drawn from what they have at hand.
void Structure::whileLoop() {
  ElementType type = kWords.has(element) && dice.chance(70) ? element : Index;
  Bounds bounds = drawBounds(type, false);
  Values initial = drawPassed(drawTypes(0), {});
  size_t counterAt = dice.between(0, std::ssize(initial));
  initial.insert(initial.begin() + static_cast<ptrdiff_t>(counterAt), bounds.lower);
  Values before = k.freshValues(typesOf(initial)), passed;
  auto test = [&, isSwapped = dice.chance(25)](const Value &counter, bool isNegated) {
    return isSwapped ? k.compare(isNegated ? "sle" : "sgt", bounds.upper, counter)
                     : k.compare(isNegated ? "sge" : "slt", counter, bounds.upper);
  };

  std::string beforeText = k.captured([&] {
    k.enter({}, {false, kMostTrips + 1});
    Value goesOn = test(before[counterAt], false);
    Values atHand = before;
    atHand.push_back(goesOn);
    bool isPlain = dice.chance(40);
    if (!isPlain)
      fillBody(atHand);
    for (const Value &value : before)
      if (isPlain || dice.chance(60) || value.name == before[counterAt].name)
        passed.push_back(value);
    if (!isPlain || dice.chance(20))
      llvm::append_range(passed, drawPassed(drawTypes(0), atHand));
    if (dice.chance(30))
      std::ranges::rotate(passed, passed.begin() + dice.below(std::ssize(passed)));
    k.leave();
    k.emit("scf.condition($0) $1 : #1", {goesOn, passed});
  });
  Values after = k.freshValues(typesOf(passed));
  Values results =
      k.defineAll(typesOf(passed), "scf.while ($0) : (#1) -> (#r) {\n$2} do {\n^bb0($3):",
                  {assignments(before, initial), initial, beforeText, declared(after)});

  Value counter =
      after[std::ranges::find(passed, before[counterAt].name, &Value::name) - passed.begin()];
  k.enter({}, {false, kMostTrips});
  Values atHand = after;
  llvm::append_range(atHand, initial);
  if (dice.chance(20))
    k.offer(test(counter, dice.chance(50)));
  fillBody(atHand);
  Values next = drawPassed(typesOf(initial), atHand);
  for (size_t at = 0; at < next.size(); ++at)
    if (at != counterAt && dice.chance(50))
      next[at] = mix(next[at], drawPassed({next[at].type}, after).front());
  next[counterAt] = k.apply("arith.addi", {counter, bounds.step});
  k.leave();
  k.emit("scf.yield $0 : #0\n}", {next});
  offerSome(results);
}

} // namespace vksmith::generator
