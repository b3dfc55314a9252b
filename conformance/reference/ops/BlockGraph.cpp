// Regions with cf branches. Each lane finds its own way through the blocks.
#include "conformance/reference/ops/ControlFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/SaveAndRestore.h"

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
  /// The first block of each loop that this one lies in, if it needs company.
  SmallVector<size_t, 2> loops;
};

/// Counts each lane's passes of the loops that hold a collective.
class LoopPasses {
public:
  LoopPasses(ArrayRef<Node> nodes, unsigned laneCount) {
    for (const Node &node : nodes)
      for (size_t header : node.loops)
        byHeader[header].resize(laneCount);
  }

  void follow(size_t from, size_t to, ArrayRef<Lane> lanes) {
    if (auto passes = byHeader.find(to); passes != byHeader.end())
      for (Lane lane : lanes)
        passes->second[lane] = to <= from ? passes->second[lane] + 1 : 0;
  }
  bool differAt(const Node &node, Lanes lanes) const {
    return llvm::any_of(node.loops, [&](size_t header) {
      const std::vector<uint64_t> &passes = byHeader.at(header);
      return llvm::any_of(lanes, [&](Lane lane) { return passes[lane] != passes[lanes.front()]; });
    });
  }

private:
  std::map<size_t, std::vector<uint64_t>> byHeader;
};

struct Graph {
  /// In reverse post-order.
  std::vector<Node> nodes;
  Regs results;
  Effects effects;

  bool hasCycle() const {
    return llvm::any_of(llvm::enumerate(nodes), [](auto node) {
      return llvm::any_of(node.value().edges,
                          [&](const auto &edge) { return edge.target <= node.index(); });
    });
  }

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
    auto inLoop = enterLoop(machine.world, hasCycle());
    std::vector<LaneList> waiting(nodes.size());
    waiting.front().assign(lanes);
    LoopPasses passes(nodes, machine.laneCount);
    while (std::optional<size_t> index = next(waiting)) {
      const Node &node = nodes[*index];
      LaneList active = std::exchange(waiting[*index], {});
      llvm::sort(active);
      llvm::SaveAndRestore outOfStep(machine.lanesAreOutOfStep,
                                     machine.lanesAreOutOfStep || passes.differAt(node, active));
      machine.run(*node.code, active);
      machine.site = node.terminator;
      SmallVector<LaneList, 2> takers(node.edges.size());
      for (Lane lane : node.edges.empty() ? Lanes() : Lanes(active))
        takers[decisions.take(node.choice, lane)].push_back(lane);
      for (auto [edge, group] : llvm::zip(node.edges, takers)) {
        if (!group.empty())
          machine.run(*edge.moves, group);
        passes.follow(*index, edge.target, group);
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
  if (llvm::SmallSet<uint64_t, 8>(llvm::from_range, cases).size() != cases.size())
    t.unsupported("has two cases of one value, and MLIR does not say which is taken");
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

/// A loop is what reaches a backward branch without passing that branch's target.
void findLoops(std::vector<Node> &nodes, const DenseMap<Block *, size_t> &numbers) {
  if (llvm::all_of(nodes, [](const Node &node) { return node.company == Company::None; }))
    return;
  for (auto [header, number] : numbers) {
    SetVector<Block *> body;
    for (Block *latch : header->getPredecessors())
      if (numbers.contains(latch) && numbers.at(latch) >= number)
        body.insert(latch);
    for (size_t next = 0; next < body.size(); ++next) {
      Block *block = body[next];
      if (Node &node = nodes[numbers.at(block)]; node.company != Company::None)
        node.loops.push_back(number);
      for (Block *before : block->getPredecessors())
        if (block != header && numbers.contains(before))
          body.insert(before);
    }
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
  findLoops(graph.nodes, numbers);
  graph.effects = t.effectsSince(start);
  t.emit(graph);
  return graph.results;
}

} // namespace vksmith::reference
