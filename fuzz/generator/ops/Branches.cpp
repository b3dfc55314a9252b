// Unstructured control flow.
#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {
namespace {

/// Blocks in a row, each with an edge to the next. Other edges skip ahead or, while fuel lasts, go
/// back, so loops may overlap and have several entries. Each block takes the fuel, then `types`.
class Graph {
public:
  Graph(KernelBuilder &k, Types types, int fuel, bool prefersSwitch)
      : k(k), types(std::move(types)), fuel(fuel), prefersSwitch(prefersSwitch) {
    for (int count = k.dice.between(3, 5); count > 0; --count)
      labels.push_back(k.freshName("^bb"));
  }

  /// Ends the current block, and returns the values of the last one, which is left open.
  Values write(int64_t trips) {
    k.enter({}, {false, 1});
    branch(-1, fuel == 0 ? k.constant(I32, 0) : k.bounded(I32, 0, fuel));
    for (int block = 0;; ++block) {
      Value left = k.freshValue(I32);
      Values arguments = k.freshValues(types);
      k.emit("$0($1: i32, $2):", {labels[block], left, declared(arguments)});
      if (block == last())
        return arguments;
      k.enter(arguments, {false, trips});
      k.addStatements();
      branch(block, left);
    }
  }

private:
  int last() const { return static_cast<int>(labels.size()) - 1; }

  std::string edge(int to, const Value &left) {
    return fill("$0($1, $2 : i32, #2)", {labels[to], left, k.tameOperands(types)});
  }
  std::string edgeAhead(int from, const Value &left) {
    return edge(k.dice.between(from + 1, last()), left);
  }

  std::string terminator(int block, const Value &left) {
    if (fuel > 0 && block >= 0 && k.dice.chance(50)) {
      Value hasFuel = k.compare("sgt", left, k.constant(I32, 0));
      Value less = k.apply("arith.subi", {left, k.constant(I32, 1)});
      return fill("cf.cond_br $0, $1, $2",
                  {hasFuel, edge(k.dice.between(0, block), less), edge(block + 1, left)});
    }
    if (k.dice.chance(prefersSwitch ? 60 : 10)) {
      ElementType element = *k.config.pickElement(k.dice, kWords);
      return fill("cf.switch $0 : #0, [default: $1, -1: $2, 1: $3]",
                  {k.bounded(element, -1, 1), edge(block + 1, left), edgeAhead(block, left),
                   edgeAhead(block, left)});
    }
    if (k.dice.chance(25))
      return "cf.br " + edge(block + 1, left);
    return fill("cf.cond_br $0, $1, $2",
                {k.condition(), edge(block + 1, left), edgeAhead(block, left)});
  }

  void branch(int block, const Value &left) {
    std::string line = terminator(block, left);
    k.leave();
    k.emit("$0", {line});
  }

  KernelBuilder &k;
  Types types;
  int fuel;
  bool prefersSwitch;
  std::vector<std::string> labels;
};

} // namespace

void emitGraph(KernelBuilder &k, std::string_view op, ElementType element) {
  int fuel = k.dice.between(0, 2);
  // Made structured, the loops may nest, and lanes that run together may spend fuel in each.
  int64_t trips = int64_t{fuel + 1} * (fuel + 1);
  if (!k.canNest(trips) || !k.spendLoopPasses(fuel == 0 ? 0 : 8 * trips))
    return;
  Types types = k.someTypes(element, 1);
  Graph graph(k, types, fuel, op == "cf.switch");
  if (k.isAtFunctionLevel() && k.dice.chance(60))
    return k.offerAll(graph.write(trips));
  Values results = k.defineAll(types, "scf.execute_region -> (#r) {");
  k.emit("scf.yield $0 : #0\n}", {graph.write(trips)});
  k.offerAll(results);
}

void emitEarlyReturn(KernelBuilder &k, std::string_view, ElementType) {
  if (!k.isAtKernelLevel() || k.launch.isInline || k.remainingOps() > k.opCount)
    return;
  k.flush();
  k.emit("cf.cond_br $0, $1, $2\n$1:\ngpu.return\n$2:",
         {k.condition(), k.freshName("^bb"), k.freshName("^bb")});
  k.loseUniformity();
}

void emitUnreachable(KernelBuilder &k, std::string_view, ElementType) {
  if (!k.isAtFunctionLevel() || k.launch.isInline)
    return;
  k.emit("cf.cond_br $0, $1, $2\n$1:\nub.unreachable\n$2:",
         {k.drawn(I1, [](Dice &) { return 0; }), k.freshName("^bb"), k.freshName("^bb")});
}

} // namespace vksmith::generator
