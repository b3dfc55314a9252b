#include "fuzz/generator/ops/structures/Structure.h"

#include "fuzz/generator/ops/chains/Accesses.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {

void Structure::write(std::string_view op) {
  constexpr int64_t kMostTrips = 9;
  bool loops = op == "scf.for" || op == "scf.while";
  if (!k.canNest(loops ? kMostTrips : 3) || (loops && !k.spendLoopPasses(kMostTrips)))
    return;
  std::optional<Array> array;
  if (!memory && k.config.allows(Construct::AccessChains) && dice.chance(25)) {
    array = makeArray(k, element, dice.pick<Shape>({{}, {}, {1}, {2}, {2, 2}, {6}}));
    memory = array->whole;
  }
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (op == "scf.for")
    offerSome(forLoop(drawPassed(drawTypes(0), {}), dice.chance(20)));
  else if (op == "scf.while")
    whileLoop();
  else if (op == "scf.if")
    ifs();
  else if (op == "scf.index_switch")
    indexSwitch();
  else if (op == "func.call")
    calls();
  else
    op.starts_with("cf.") ? blocks() : scope(op);
  if (array) {
    finishArray(k, *array);
    memory.reset();
  }
}

void Structure::writeAny() {
  const char *op =
      dice.pick({"scf.if", "scf.if", "scf.if", "scf.if", "scf.for", "scf.for", "scf.while",
                 "scf.index_switch", "scf.execute_region", "memref.alloca_scope"});
  if (!k.config.shuns(op, I32))
    write(op);
}

void Structure::fillBody(const Values &atHand) {
  constexpr int kMostDepth = 3;
  for (const Value &value : atHand)
    k.lend(value);
  if (memory && dice.chance(60)) {
    Accessor accessor(k, *memory);
    for (int count = dice.between(1, 2); count > 0; --count)
      countOf(memory->shape()) > 4 ? accessor.touch() : accessor.touchByName();
  }
  int form = dice.below(10);
  if (form >= 8)
    k.addStatements();
  else if (form >= 5 && depth < kMostDepth)
    writeAny();
  else if (form >= 3)
    for (const Value &value : drawPassed({element}, atHand))
      k.offer(mix(value, k.tameOperand(element)));
}

Types Structure::drawTypes(int least) {
  Types types;
  for (int count = dice.between(least, 3); count > 0; --count)
    types.push_back(dice.chance(75) ? element : dice.chance(50) ? Type(I1) : k.anyType(element));
  return types;
}

Values Structure::drawPassed(const Types &types, Values atHand) {
  // Twice, so that what the region computes is the likeliest.
  for (const Value &result : k.recentResults())
    atHand.insert(atHand.end(), 2, result);
  Values passed;
  for (const Type &type : types) {
    Values fitting;
    for (const Value &value : llvm::concat<const Value>(atHand, passed))
      if (value.type == type && (!isFloat(type.element) || value.facts.isTame()))
        fitting.push_back(value);
    if (!fitting.empty() && dice.chance(65))
      passed.push_back(dice.pick(fitting));
    else if (dice.chance(type.element == I1 ? 60 : 20))
      passed.push_back(k.constant(type, isFloat(type.element) ? fromDouble(dice.between(-1, 2))
                                                              : dice.between(-1, 2)));
    else
      passed.push_back(k.tameOperand(type));
    k.markShown(passed.back());
  }
  return passed;
}

Value Structure::mix(const Value &left, const Value &right) {
  if (isFloat(left.element()))
    return k.select(k.compare(dice.pick({"olt", "ogt"}), left, right), left, right);
  if (left.element() == I1)
    return k.apply("arith.xori", {left, right});
  return k.apply(dice.pick({"arith.addi", "arith.addi", "arith.subi", "arith.muli", "arith.xori"}),
                 {left, right});
}

void Structure::offerSome(const Values &results) {
  for (const Value &result : results)
    if (!k.config.allows(Construct::UnshownLinks) || dice.chance(80))
      k.offer(result);
}

Values Structure::region(std::string_view terminator, const Types &results, const Values &atHand) {
  k.enter({}, {});
  fillBody(atHand);
  Values passed = drawPassed(results, atHand);
  k.leave();
  k.emit("$0$1", {terminator, ifAny(" $0 : #0", passed)});
  return passed;
}

void emitStructure(KernelBuilder &k, std::string_view op, ElementType element) {
  Structure(k, element).write(op);
}

} // namespace vksmith::generator
