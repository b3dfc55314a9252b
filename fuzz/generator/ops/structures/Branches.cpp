// Structures that do not loop.
#include "fuzz/generator/ops/structures/Structure.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {

void Structure::ifs() {
  Values earlier;
  for (int count = dice.pick({1, 1, 1, 2}); count > 0; --count) {
    Types types = drawTypes(0);
    Values atHand = drawPassed(types, earlier);
    atHand.push_back(k.condition());
    earlier = k.defineAll(types, "scf.if $0$1 {", {atHand.back(), ifAny(" -> ($0)", types)});
    region("scf.yield", types, atHand);
    if (!types.empty() || dice.chance(50)) {
      k.emit("} else {");
      region("scf.yield", types, atHand);
    }
    k.emit("}");
    offerSome(earlier);
  }
}

void Structure::indexSwitch() {
  Shape labels = dice.pick<Shape>({{0, 1, 2, 3}, {5, 2, 9, 0}, {-1, 0, INT32_MAX, INT32_MIN}});
  int cases = dice.between(0, 3);
  Value selector = k.drawn(Index, [&](Dice &data) { return labels[data.between(0, cases)]; });
  Types types = drawTypes(0);
  Values atHand = drawPassed(types, {});
  Values results = k.defineAll(types, "scf.index_switch $0$1", {selector, ifAny(" -> $0", types)});
  for (int i = 0; i <= cases; ++i) {
    k.emit(i < cases ? "case $0 {" : "default {", {labels[i]});
    region("scf.yield", types, atHand);
    k.emit("}");
  }
  offerSome(results);
}

void Structure::scope(std::string_view op) {
  bool isExecuted = op == "scf.execute_region";
  Types types = drawTypes(0);
  Values atHand = drawPassed(types, {});
  Values results = k.defineAll(
      types, "$0$1$2 {",
      {op, ifAny(" -> ($0)", types), isExecuted && dice.chance(30) ? " no_inline" : ""});
  region(isExecuted ? "scf.yield" : "memref.alloca_scope.return", types, atHand);
  k.emit("}");
  offerSome(results);
}

/// Edges lead only ahead. Each block has an edge from an earlier one.
void Structure::blocks() {
  struct Block {
    std::string label;
    Values arguments;
    bool isReached = false;
  };
  std::vector<Block> all(dice.between(3, 6));
  for (Block &block : llvm::drop_begin(all))
    block = {k.freshName("^bb"),
             k.freshValues(&block == &all.back() || dice.chance(50) ? drawTypes(1) : Types())};
  Values conditions = {k.condition(), k.condition()};
  Value flag =
      k.drawn(*k.config.pickElement(dice, kWords), [](Dice &data) { return data.between(-1, 2); });
  Values shared = drawPassed({element, element}, {}), results = all.back().arguments;
  shared.push_back(conditions[0]);
  bool isNested = !k.isAtFunctionLevel() || dice.chance(30);
  if (isNested)
    results = k.defineAll(typesOf(results), "scf.execute_region -> (#r) {");

  for (size_t at = 0; at + 1 < all.size(); ++at) {
    Values atHand = all[at].arguments;
    llvm::append_range(atHand, shared);
    k.enter({}, {});
    if (dice.chance(55))
      fillBody(atHand);
    std::vector<std::string> edges;
    auto edge = [&] {
      if (!edges.empty() && dice.chance(15))
        return edges.emplace_back(dice.pick(edges));
      Block &to = all[all[at + 1].isReached ? dice.between(at + 1, std::ssize(all) - 1) : at + 1];
      to.isReached = true;
      return edges.emplace_back(to.label +
                                ifAny("($0 : #0)", drawPassed(typesOf(to.arguments), atHand)));
    };
    std::string terminator;
    if (int form = dice.below(10); form < 3) {
      terminator = "cf.br " + edge();
    } else if (form < 7) {
      terminator = fill("cf.cond_br $0, $1, $2", {dice.pick(conditions), edge(), edge()});
    } else {
      std::vector<std::string> cases = {"default: " + edge()};
      auto labels = dice.permutation(4);
      for (int64_t label : llvm::drop_begin(labels, dice.between(1, 4)))
        cases.push_back(fill("$0: $1", {label - 1, edge()}));
      terminator = fill("cf.switch $0 : #0, [$1]", {flag, cases});
    }
    k.leave();
    k.emit("$0\n$1$2:",
           {terminator, all[at + 1].label, ifAny("($0)", declared(all[at + 1].arguments))});
  }
  if (isNested)
    k.emit("scf.yield $0 : #0\n}", {all.back().arguments});
  offerSome(results);
}

/// A private function, perhaps under two names, whose calls may agree on some arguments.
void Structure::calls() {
  if (k.launch.isInline)
    return;
  int count = dice.between(1, 3);
  Values parameters = k.freshValues(drawTypes(0));
  Types types = drawTypes(0);
  k.beginFunction();
  k.withoutOuterValues([&] {
    if (memory)
      k.passDown(memory->memory);
    k.enter({}, {false, count});
    fillBody(parameters);
    Values returned = drawPassed(types, parameters);
    k.leave();
    k.emit("func.return$0", {ifAny(" $0 : #0", returned)});
  });
  Writer::Function function = k.endFunction();
  std::vector<std::string> names(dice.pick({1, 1, 1, 2}));
  for (std::string &name : names) {
    name = k.freshName(k.launch.name + "_function");
    k.launch.symbols +=
        fill("func.func private @$0($1) -> ($2) {\n$3}\n",
             {name, declared(function.withImports(parameters)), types, function.text()});
  }
  Values arguments = drawPassed(typesOf(parameters), {});
  for (; count > 0; --count) {
    offerSome(k.defineAll(types, "func.call @$0($1) : (#1) -> (#r)",
                          {dice.pick(names), function.withImports(arguments)}));
    for (Value &argument : arguments)
      if (count > 1 && dice.chance(50))
        argument = drawPassed({argument.type}, {}).front();
  }
}

} // namespace vksmith::generator
