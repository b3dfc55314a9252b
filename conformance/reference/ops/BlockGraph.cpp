// Regions with cf branches. Each lane finds its own way through the blocks.
#include "conformance/reference/ops/ControlFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace vksmith::reference {
namespace {

struct Node {
  struct Edge {
    const Code *moves;
    size_t target;
  };
  const Code *code = nullptr;
  Company company = Company::None;
  Site terminator = 0;
  /// Numbers the edge to take. No edge leaves a block that returns.
  Reg choice = 0;
  SmallVector<Edge, 2> edges;
};

struct Graph {
  /// In reverse post-order.
  std::vector<Node> nodes;
  Regs results;
  Effects effects;

  /// Blocks that need company run last, so that every lane that can join them has arrived.
  std::optional<size_t> next(ArrayRef<LaneList> waiting) const {
    std::optional<size_t> best;
    for (size_t index = 0; index < nodes.size(); ++index)
      if (!waiting[index].empty() && (!best || nodes[index].company < nodes[*best].company))
        best = index;
    return best;
  }

  void operator()(SimtMachine &machine, Lanes lanes) const {
    Decisions decisions(machine);
    std::vector<LaneList> waiting(nodes.size());
    waiting.front().assign(lanes);
    while (std::optional<size_t> index = next(waiting)) {
      const Node &node = nodes[*index];
      LaneList active = std::exchange(waiting[*index], {});
      llvm::sort(active);
      machine.run(*node.code, active);
      machine.site = node.terminator;
      SmallVector<LaneList, 2> takers(node.edges.size());
      for (Lane lane : node.edges.empty() ? Lanes() : Lanes(active))
        takers[decisions.take(node.choice, lane)].push_back(lane);
      for (auto [edge, group] : llvm::zip(node.edges, takers)) {
        if (!group.empty())
          machine.run(*edge.moves, group);
        waiting[edge.target].append(group);
      }
    }
    decisions.finish(effects, results, lanes);
  }
};

/// The number of the successor that each lane takes.
Reg choiceOf(Translator &t, Operation *terminator) {
  if (isa<cf::BranchOp>(terminator))
    return t.constant(0);
  if (auto branch = dyn_cast<cf::CondBranchOp>(terminator))
    return t.isEqual(t.reg(branch.getCondition()), t.constant(0));
  auto multiway = dyn_cast<cf::SwitchOp>(terminator);
  if (!multiway)
    t.unsupported("is not an op that the reference can run");
  std::vector<uint64_t> cases;
  if (DenseIntElementsAttr values = multiway.getCaseValuesAttr())
    for (const Cell &cell : cellsOf(t, values, t.scalarOf(multiway.getFlag()).width))
      cases.push_back(cell.bits);
  // The default destination is the first successor.
  return t.compute(
      32, [count = cases.size()](uint64_t found) { return found < count ? found + 1 : 0; },
      findCase(t, t.reg(multiway.getFlag()), cases));
}

void translateBlock(Translator &t, Block &block, const DenseMap<Block *, size_t> &numbers,
                    ArrayRef<Reg> results, Node &node) {
  Operation *terminator = t.inlineBody(block);
  node.terminator = t.site();
  if (isa<ub::UnreachableOp>(terminator))
    return;
  if (!terminator->hasSuccessors())
    return t.move(results, t.regs(terminator->getOperands()));
  node.choice = choiceOf(t, terminator);
  for (auto [index, successor] : llvm::enumerate(terminator->getSuccessors())) {
    Regs to = t.regs(successor->getArguments());
    Regs from = t.regs(
        cast<BranchOpInterface>(terminator).getSuccessorOperands(index).getForwardedOperands());
    node.edges.push_back({t.nested([&] { t.move(to, from); }), numbers.at(successor)});
  }
}

} // namespace

Regs inlineGraph(Translator &t, Region &region, size_t resultCount) {
  Translator::Mark start = t.mark();
  Graph graph;
  graph.results = t.newRegisters(resultCount);
  llvm::ReversePostOrderTraversal<Block *> order(&region.front());
  DenseMap<Block *, size_t> numbers;
  for (Block *block : order) {
    numbers.try_emplace(block, numbers.size());
    if (!block->isEntryBlock())
      t.bind(block->getArguments(), t.newRegisters(t.registerCount(block->getArgumentTypes())));
  }
  for (Block *block : order) {
    Translator::Mark blockStart = t.mark();
    Node node;
    node.code = t.nested([&] { translateBlock(t, *block, numbers, graph.results, node); });
    node.company = t.effectsSince(blockStart).company;
    graph.nodes.push_back(node);
  }
  graph.effects = t.effectsSince(start);
  t.emit(graph);
  return graph.results;
}

} // namespace vksmith::reference
