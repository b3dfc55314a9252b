// Steps that replace control flow by one path through it.
#include "fuzz/reducer/KernelLaunch.h"
#include "fuzz/reducer/Steps.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

namespace vksmith::reducer {
namespace {

/// Moves a block's ops in front of `place`, and returns what its terminator passes on.
SmallVector<Value> hoist(Block &block, ValueRange arguments, Operation *place) {
  for (auto [argument, value] : llvm::zip(block.getArguments(), arguments))
    argument.replaceAllUsesWith(value);
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator()))
    op.moveBefore(place);
  return block.getTerminator()->getOperands();
}

void replace(Draft &draft, Operation *op, ValueRange values) {
  if (llvm::equal(op->getResultTypes(), values.getTypes()))
    op->replaceAllUsesWith(values);
  draft.drop(op);
}

void keepFirstIteration(Draft &draft, LoopLikeOpInterface loop) {
  SmallVector<Value> arguments;
  for (OpFoldResult bound : loop.getLoopLowerBounds().value_or(SmallVector<OpFoldResult>()))
    arguments.push_back(isa<Value>(bound)
                            ? cast<Value>(bound)
                            : constantAt(loop, cast<TypedAttr>(cast<Attribute>(bound))));
  llvm::append_range(arguments, loop.getInits());
  Block &body = loop->getRegion(0).front();
  if (arguments.size() == body.getNumArguments())
    replace(draft, loop, hoist(body, arguments, loop));
}

void keepFirstTest(Draft &draft, scf::WhileOp loop, bool withBody) {
  SmallVector<Value> values = hoist(*loop.getBeforeBody(), loop.getInits(), loop);
  values.erase(values.begin());
  if (withBody) {
    SmallVector<Value> next = hoist(*loop.getAfterBody(), values, loop);
    if (llvm::equal(ValueRange(next).getTypes(), loop.getResultTypes()))
      values = next;
  }
  replace(draft, loop, values);
}

/// Whether a thread that goes to `start` can finish without coming back to `avoided`.
bool reachesExit(Block *start, Block *avoided) {
  SetVector<Block *> reached;
  reached.insert(avoided);
  reached.insert(start);
  for (size_t next = 1; next < reached.size(); ++next) {
    if (reached[next]->hasNoSuccessors())
      return true;
    reached.insert_range(reached[next]->getSuccessors());
  }
  return false;
}

void inlineCall(Draft &draft, func::CallOp call, func::FuncOp callee) {
  // A region of its own takes a callee of any number of blocks, and a later step hoists it.
  IRRewriter rewriter(call);
  auto wrapper = scf::ExecuteRegionOp::create(rewriter, call.getLoc(), call.getResultTypes());
  IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  Region &region = wrapper.getRegion();
  callee.getBody().cloneInto(&region, mapping);
  for (Block &block : region)
    if (auto exit = dyn_cast<func::ReturnOp>(block.getTerminator())) {
      rewriter.setInsertionPoint(exit);
      rewriter.replaceOpWithNewOp<scf::YieldOp>(exit, exit.getOperands());
    }
  replace(draft, call, wrapper.getResults());
  if (region.hasOneBlock())
    replace(draft, wrapper, hoist(region.front(), {}, wrapper));
}

} // namespace

Edits inlineCalls(Draft &draft) {
  Edits edits;
  for (Operation *op : deviceOpsBackwards(draft.module())) {
    auto call = dyn_cast<func::CallOp>(op);
    auto callee = call ? dyn_cast_or_null<func::FuncOp>(call.resolveCallable()) : nullptr;
    if (callee && !callee.isExternal() && !callee->isAncestor(call))
      edits.emplace_back([=, &draft] { inlineCall(draft, call, callee); });
  }
  return edits;
}

Edits hoistRegions(Draft &draft) {
  Edits edits;
  // Host loops too, since one may repeat a launch.
  draft.module().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa<RegionBranchOpInterface, LoopLikeOpInterface, vector::MaskOp>(op) ||
        (!isOnDevice(op) && !anyOpIn(op, isLaunch)))
      return;
    if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      for (bool withBody : {false, true})
        edits.emplace_back([=, &draft] { keepFirstTest(draft, loop, withBody); });
    } else if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
      edits.emplace_back([=, &draft] { keepFirstIteration(draft, loop); });
    } else {
      for (Region &arm : op->getRegions())
        if (arm.hasOneBlock() && arm.getNumArguments() == 0)
          edits.emplace_back(
              [op, &arm, &draft] { replace(draft, op, hoist(arm.front(), {}, op)); });
    }
  });
  return edits;
}

Edits resolveBranches(Draft &draft) {
  Edits edits;
  for (Operation *op : deviceOpsBackwards(draft.module())) {
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch || op->getNumSuccessors() < 2)
      continue;
    for (unsigned taken = 0; taken < op->getNumSuccessors(); ++taken)
      if (reachesExit(op->getSuccessor(taken), op->getBlock()))
        edits.emplace_back([=]() mutable {
          IRRewriter(op).replaceOpWithNewOp<cf::BranchOp>(
              op, op->getSuccessor(taken),
              branch.getSuccessorOperands(taken).getForwardedOperands());
        });
  }
  return edits;
}

} // namespace vksmith::reducer
