// Two lives of one allocating op can meet in two ways. A loop may carry the older one along; or,
// in workgroup memory, one thread may still use the older one when another begins the newer.
#include "lowering/device/Lives.h"

#include "lowering/device/Storage.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace vksmith::lowering {
namespace {

bool isAllocation(Operation *op) { return isa_and_present<memref::AllocOp, memref::AllocaOp>(op); }

Operation *ownerOf(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

/// Null unless `op` is an scf.if or an scf.while.
Value conditionOf(Operation *op) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return loop.getConditionOp().getCondition();
  auto branch = dyn_cast<scf::IfOp>(op);
  return branch ? branch.getCondition() : Value();
}

bool mayComeFrom(Value memref, Operation *allocation) {
  SetVector<Value> pending;
  pending.insert(memref);
  for (size_t next = 0; next < pending.size(); ++next) {
    Operation *owner = ownerOf(pending[next]);
    if (owner == allocation)
      return true;
    if (!isAllocation(owner) &&
        !isa<gpu::GPUFuncOp, memref::GetGlobalOp, gpu::DynamicSharedMemoryOp>(owner))
      pending.insert_range(sourcesOf(pending[next]));
  }
  return false;
}

/// No memref can be stored, so an older life is within reach only through the loops' arguments.
Values holdersOfOlderLives(Operation *allocation) {
  Values holders;
  for (Block *block = allocation->getBlock(); !isa<gpu::GPUFuncOp>(block->getParentOp());
       block = block->getParentOp()->getBlock())
    for (Value argument : block->getArguments())
      if (isa<MemRefType>(argument.getType()) && !argument.use_empty() &&
          mayComeFrom(argument, allocation))
        holders.push_back(argument);
  return holders;
}

/// Whether each is sure to be the same throughout a workgroup.
bool areUniform(ValueRange values) {
  SetVector<Value> pending(values.begin(), values.end());
  for (size_t next = 0; next < pending.size(); ++next) {
    Value value = pending[next];
    Operation *owner = ownerOf(value);
    if (isAllocation(owner) ||
        isa<gpu::GPUFuncOp, gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp>(owner))
      continue;
    if (Value condition = conditionOf(owner)) {
      pending.insert(condition);
      pending.insert_range(sourcesOf(value));
    } else if (isa<gpu::GPUDialect>(owner->getDialect()) || owner->getNumRegions() != 0 ||
               !isMemoryEffectFree(owner)) {
      return false;
    } else {
      pending.insert_range(owner->getOperands());
    }
  }
  return true;
}

/// Whether all threads of a workgroup run `block`, as often as each other.
bool isRunTogether(Block *block) {
  Operation *parent = block->getParentOp();
  if (isa<gpu::GPUFuncOp>(parent) || !block->getOps<gpu::BarrierOp>().empty())
    return true;
  Value condition = conditionOf(parent);
  return condition && areUniform(condition) && isRunTogether(parent->getBlock());
}

/// Whether a barrier of the allocation's block comes before all its uses, or after them all.
bool barrierPartsLives(Operation *allocation) {
  Block *block = allocation->getBlock();
  SetVector<Operation *> users;
  users.insert_range(allocation->getUsers());
  SmallVector<Operation *> uses;
  for (size_t next = 0; next < users.size(); ++next) {
    Operation *user = users[next];
    for (Value result : user->getResults())
      if (isa<MemRefType>(result.getType()))
        users.insert_range(result.getUsers());
    bool onlyNamesIt = isMemoryEffectFree(user) && !user->hasTrait<OpTrait::IsTerminator>();
    if (!onlyNamesIt && !isa<memref::DeallocOp>(user))
      uses.push_back(block->findAncestorOpInBlock(*user));
  }
  return uses.empty() || llvm::any_of(block->getOps<gpu::BarrierOp>(), [&](Operation *barrier) {
           auto isBefore = [&](Operation *use) { return use->isBeforeInBlock(barrier); };
           return llvm::all_of(uses, isBefore) || llvm::none_of(uses, isBefore);
         });
}

/// With one more variable than there are holders, one is always free.
void chooseFreeVariable(Emitter &emit, Operation *allocation, ValueRange holders) {
  auto identityOf = [&](Value memref) {
    return emit(emit.create<memref::ExtractAlignedPointerAsIndexOp>(memref));
  };
  Value chosen = emit.builder.clone(*allocation)->getResult(0);
  for (size_t count = holders.size(); count > 0; --count) {
    Value other = emit.builder.clone(*allocation)->getResult(0);
    Expr identity = identityOf(other), isHeld = emit.boolean(false);
    for (Value holder : holders)
      isHeld = isHeld | identityOf(holder).eq(identity);
    chosen = emit.create<arith::SelectOp>(Value(isHeld), chosen, other);
  }
  allocation->getResult(0).replaceAllUsesWith(chosen);
  allocation->erase();
}

void separate(KernelModule &kernel, Operation *allocation) {
  OpBuilder builder(allocation);
  Emitter emit(builder, allocation->getLoc());
  Values holders = holdersOfOlderLives(allocation);
  if (isWorkgroupMemory(cast<MemRefType>(allocation->getResult(0).getType())) &&
      (!holders.empty() || !barrierPartsLives(allocation))) {
    if (!isRunTogether(allocation->getBlock()) || !areUniform(holders)) {
      kernel.refuse(allocation) << "a loop allocates this workgroup memory anew, and its threads "
                                   "may not be in step; allocate it before the loop";
      return;
    }
    emit.create<gpu::BarrierOp>();
  }
  if (!holders.empty())
    chooseFreeVariable(emit, allocation, holders);
}

} // namespace

Values sourcesOf(Value memref) {
  auto result = dyn_cast<OpResult>(memref);
  Operation *op = ownerOf(memref);
  unsigned position =
      result ? result.getResultNumber() : cast<BlockArgument>(memref).getArgNumber();
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    if (memref.getParentRegion() == &loop.getBefore())
      return {loop.getInits()[position], loop.getYieldOp().getOperand(position)};
    return {loop.getConditionOp().getArgs()[position]};
  }
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return {branch.thenYield().getOperand(position), branch.elseYield().getOperand(position)};
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return {select.getTrueValue(), select.getFalseValue()};
  return isa<ub::PoisonOp>(op) ? Values() : Values{op->getOperand(position)};
}

void separateLives(KernelModule &kernel) {
  SmallVector<Operation *> repeated;
  kernel.function.walk([&](Operation *op) {
    if (isAllocation(op) && op->getParentOfType<scf::WhileOp>())
      repeated.push_back(op);
  });
  for (Operation *allocation : repeated)
    separate(kernel, allocation);
}

} // namespace vksmith::lowering
