#include "fuzz/reducer/Draft.h"

#include "support/AnyOp.h"
#include "support/Debug.h"

#include "fuzz/reducer/KernelLaunch.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

namespace vksmith::reducer {
namespace {

bool isTerminator(Operation *op) { return op->hasTrait<OpTrait::IsTerminator>(); }

SmallVector<OpOperand *> sourcesOfResult(OpResult result) {
  Operation *op = result.getOwner();
  unsigned number = result.getResultNumber();
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return sourcesOf(loop.getRegionIterArg(number));
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return sourcesOf(loop.getAfterArguments()[number]);
  SmallVector<OpOperand *> sources;
  if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op))
    for (Region &region : op->getRegions())
      for (scf::YieldOp yield : region.getOps<scf::YieldOp>())
        sources.push_back(&yield->getOpOperand(number));
  return sources;
}

/// Calls `visit` with the operands that each branch to `block` passes.
void forEachIncoming(Block *block, function_ref<void(MutableOperandRange)> visit) {
  for (BlockOperand &edge : block->getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      visit(branch.getSuccessorOperands(edge.getOperandNumber()).getMutableForwardedOperands());
}

/// A loop's result and the block argument that shares its sources can only go together.
Value twinOf(Value value) {
  if (auto loop = value.getDefiningOp<scf::ForOp>())
    return loop.getRegionIterArg(cast<OpResult>(value).getResultNumber());
  if (auto loop = value.getDefiningOp<scf::WhileOp>())
    return loop.getAfterArguments()[cast<OpResult>(value).getResultNumber()];
  return value;
}

void forEachValue(Operation *root, function_ref<void(Value)> visit) {
  root->walk([&](Block *block) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  });
}

void eraseResults(Operation *op, const BitVector &dead) {
  SmallVector<Value> kept;
  for (OpResult result : op->getResults())
    if (!dead[result.getResultNumber()])
      kept.push_back(result);
  Operation *narrower = OpBuilder(op).insert(Operation::create(
      op->getLoc(), op->getName(), TypeRange(ValueRange(kept)), op->getOperands(),
      op->getRawDictionaryAttrs(), op->getPropertiesStorage(), {}, op->getNumRegions()));
  for (auto [to, from] : llvm::zip(narrower->getRegions(), op->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(kept, narrower->getResults()))
    from.replaceAllUsesWith(to);
  op->dropAllUses();
  op->erase();
}

void straightenBranches(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  static_cast<void>(eraseUnreachableBlocks(rewriter, module->getRegions()));
  SmallVector<cf::BranchOp> branches;
  module.walk([&](cf::BranchOp branch) { branches.push_back(branch); });
  for (cf::BranchOp branch : branches) {
    Block *from = branch->getBlock(), *to = branch.getDest();
    if (to == from || !to->hasOneUse())
      continue;
    SmallVector<Value> arguments(branch.getDestOperands());
    branch.erase();
    rewriter.mergeBlocks(to, from, arguments);
  }
}

} // namespace

bool hasOwnEffect(Operation *op) {
  if (isLaunch(op))
    return true;
  if (isTerminator(op) || op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
      isa<SymbolOpInterface>(op))
    return false;
  // Collectives declare no effects only so that nothing moves them.
  if (isa<gpu::AllReduceOp, gpu::SubgroupReduceOp, gpu::ShuffleOp, gpu::RotateOp,
          gpu::SubgroupBroadcastOp>(op))
    return false;
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee = dyn_cast_or_null<func::FuncOp>(call.resolveCallable());
    return !callee || callee.isExternal() || anyOpIn(callee, [](Operation *inner) {
      return isa<func::CallOp>(inner) || hasOwnEffect(inner);
    });
  }
  return !wouldOpBeTriviallyDead(op);
}

SmallVector<OpOperand *> sourcesOf(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return sourcesOfResult(cast<OpResult>(value));
  Block *block = argument.getOwner();
  unsigned number = argument.getArgNumber();
  SmallVector<OpOperand *> sources;
  if (!block->isEntryBlock()) {
    forEachIncoming(block, [&](const MutableOperandRange &passed) {
      if (passed.size() == block->getNumArguments())
        sources.push_back(&passed[number]);
    });
  } else if (auto loop = dyn_cast<scf::ForOp>(block->getParentOp()); loop && number != 0) {
    sources = {loop.getTiedLoopInit(argument), loop.getTiedLoopYieldedValue(argument)};
  } else if (auto loop = dyn_cast<scf::WhileOp>(block->getParentOp())) {
    if (block == loop.getBeforeBody())
      sources = {&loop->getOpOperand(number), &loop.getYieldOp()->getOpOperand(number)};
    else
      sources = {&loop.getConditionOp().getArgsMutable()[number]};
  }
  return sources;
}

/// Marks from the effects backwards, so that a value which only feeds itself round a loop is dead.
class Draft::Liveness {
public:
  explicit Liveness(const Draft &draft) : draft(draft) {
    ModuleOp module = draft.module();
    forEachValue(module, [&](Value value) {
      for (OpOperand *source : sourcesOf(value))
        receivers[source] = twinOf(value);
      if (draft.unusedValues.contains(value))
        mark(value);
    });
    module.walk([&](Operation *op) {
      if (draft.unusedOps.contains(op))
        mark(op);
    });
    mark(module.getOperation());
    Operation *main = module.lookupSymbol("main");
    for (Operation &op : module.getOps())
      if (!main || &op == main)
        mark(&op);
    while (!pending.empty()) {
      auto next = pending.pop_back_val();
      if (auto *op = dyn_cast<Operation *>(next))
        visit(op);
      else
        visit(cast<Value>(next));
    }
  }

  bool isLive(Operation *op) const { return live.contains(op); }
  /// Whether it is passed along by control flow, and to no purpose.
  bool isDeadCarried(Value value) const {
    return !live.contains(twinOf(value)) && !sourcesOf(value).empty();
  }
  bool feedsDeadValue(OpOperand &operand) const {
    Value receiver = receivers.lookup(&operand);
    return receiver && !live.contains(receiver);
  }

private:
  using Node = PointerUnion<Operation *, Value>;

  void mark(Node node) {
    if (live.insert(node).second)
      pending.push_back(node);
  }

  void visit(Value value) {
    mark(twinOf(value));
    if (Operation *op = value.getDefiningOp())
      mark(op);
    for (OpOperand *source : sourcesOf(value))
      mark(source->get());
  }

  void visit(Operation *op) {
    if (op == draft.module())
      return;
    mark(op->getParentOp());
    for (OpOperand &operand : op->getOpOperands())
      if (!receivers.contains(&operand))
        mark(operand.get());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          mark(&block.back());
    op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr reference) {
      if (Operation *symbol = SymbolTable::lookupNearestSymbolFrom(op, reference))
        mark(symbol);
      return WalkResult::skip();
    });
    if (isa<FunctionOpInterface>(op))
      op->walk([&](Operation *inner) {
        if (!draft.dropped.contains(inner) && hasOwnEffect(inner))
          mark(inner);
      });
  }

  const Draft &draft;
  DenseMap<OpOperand *, Value> receivers;
  DenseSet<Node> live;
  SmallVector<Node> pending;
};

Draft::Draft(ModuleOp original, KnownValues &known)
    : known(known), copy(cast<ModuleOp>(original->clone(copies))) {
  Liveness liveness(*this);
  module().walk([&](Operation *op) {
    if (!liveness.isLive(op) && op->use_empty() && !isTerminator(op))
      unusedOps.insert(op);
  });
  forEachValue(module(), [&](Value value) {
    if (isa<OpResult>(value) && value.use_empty() && liveness.isDeadCarried(value))
      unusedValues.insert(value);
  });
}

void Draft::drop(Operation *op) {
  op->walk([&](Operation *inner) {
    dropped.insert(inner);
    unusedOps.remove(inner);
    for (Value result : inner->getResults())
      drop(result);
  });
}

TypedAttr Draft::knownValueOf(Value value) {
  VKSMITH_ASSERT(!isSwept, "the values that were copied still exist");
  if (originals.empty())
    for (auto [original, copied] : copies.getValueMap())
      originals[copied] = original;
  Value original = originals.lookup(value);
  return original ? known.constantFor(original) : nullptr;
}

void Draft::sweep() {
  isSwept = true;
  straightenBranches(module());
  Liveness liveness(*this);

  // Everything is decided first, since erasing an operand or a result renumbers the others.
  SmallVector<Operation *> deadOps;
  SmallVector<std::pair<Block *, BitVector>> deadArguments;
  SmallVector<std::pair<Operation *, BitVector>> deadOperands, deadResults;
  auto note = [](auto &list, auto *owner, auto &&items, auto isDead) {
    BitVector dead;
    for (auto &&item : items)
      dead.push_back(isDead(item));
    if (dead.any())
      list.emplace_back(owner, std::move(dead));
  };
  auto isDeadCarried = [&](Value value) { return liveness.isDeadCarried(value); };
  module().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!liveness.isLive(op)) {
      deadOps.push_back(op);
      return WalkResult::skip();
    }
    note(deadResults, op, op->getResults(), isDeadCarried);
    if (!op->hasSuccessors())
      note(deadOperands, op, op->getOpOperands(),
           [&](OpOperand &operand) { return liveness.feedsDeadValue(operand); });
    for (Region &region : op->getRegions())
      for (Block &block : region)
        note(deadArguments, &block, block.getArguments(), isDeadCarried);
    return WalkResult::advance();
  });

  for (Operation *op : deadOps)
    op->dropAllReferences();
  for (auto &[op, dead] : deadOperands)
    op->eraseOperands(dead);
  for (auto &[block, dead] : deadArguments)
    for (int i = dead.find_last(); i >= 0; i = dead.find_prev(i))
      forEachIncoming(block, [&](MutableOperandRange passed) { passed.erase(i); });
  for (auto &[block, dead] : deadArguments)
    block->eraseArguments(dead);
  for (Operation *op : deadOps)
    op->erase();
  for (auto &[op, dead] : deadResults)
    eraseResults(op, dead);
}

} // namespace vksmith::reducer
