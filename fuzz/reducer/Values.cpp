// Steps that replace one value by a simpler one, and so cut off all that computed it.
#include "fuzz/reducer/Slot.h"
#include "fuzz/reducer/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"

#include <random>

namespace vksmith::reducer {
namespace {

bool isNumeric(Type type) { return isa<VectorType>(type) || type.isIntOrIndexOrFloat(); }

/// The op that defines a result, or the first to see a block argument.
Operation *placeOf(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : &value.getParentBlock()->front();
}

/// The used values of device code that are not yet constants, last first.
SmallVector<Value> replaceableValues(ModuleOp module) {
  SmallVector<Value> values;
  for (Operation *op : deviceOpsBackwards(module)) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      llvm::append_range(values, op->getResults());
    if (!op->getPrevNode())
      llvm::append_range(values, op->getBlock()->getArguments());
  }
  llvm::erase_if(values, [](Value value) { return value.use_empty(); });
  return values;
}

/// The values that decide how long loops run, back to where they are bounded. A change there
/// tends to make a loop endless, and the predicate is slow to find that out.
SetVector<Value> loopControlsIn(ModuleOp module) {
  SetVector<Value> controls;
  module.walk([&](Operation *op) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      controls.insert_range(
          ArrayRef<Value>{loop.getLowerBound(), loop.getUpperBound(), loop.getStep()});
    else if (isa<scf::ConditionOp>(op) ||
             (op->getNumSuccessors() > 1 && op->getBlock()->isReachable(op->getBlock())))
      controls.insert(op->getOperand(0));
  });
  for (size_t next = 0; next < controls.size(); ++next) {
    Operation *op = controls[next].getDefiningOp();
    for (OpOperand *source : sourcesOf(controls[next]))
      controls.insert(source->get());
    bool isBounded = isa_and_nonnull<arith::AndIOp, arith::RemUIOp, arith::MinUIOp>(op) &&
                     matchPattern(op->getOperand(1), m_Constant());
    if (op && !isBounded)
      controls.insert_range(op->getOperands());
  }
  return controls;
}

/// Values of the same type that `value` is made from, looking through ops of other types.
SetVector<Value> standInsFor(Value value, DominanceInfo &dominance) {
  constexpr size_t kMaxVisited = 12, kMaxStandIns = 3;
  SetVector<Value> visited, standIns;
  visited.insert(value);
  for (size_t next = 0; next < std::min(visited.size(), kMaxVisited); ++next) {
    Value earlier = visited[next];
    if (next != 0 && earlier.getType() == value.getType() &&
        dominance.properlyDominates(earlier, placeOf(value))) {
      if (standIns.size() < kMaxStandIns)
        standIns.insert(earlier);
      continue;
    }
    SmallVector<OpOperand *> sources = sourcesOf(earlier);
    for (OpOperand *source : sources)
      visited.insert(source->get());
    if (Operation *op = earlier.getDefiningOp(); op && sources.empty())
      visited.insert_range(op->getOperands());
  }
  return standIns;
}

/// The elements of the kernel's inputs of one type.
SmallVector<Attribute> inputValuesOf(const KernelLaunch &kernel, Type element) {
  SmallVector<Attribute> values;
  for (Value buffer : kernel.buffers())
    if (DenseElementsAttr contents = kernel.initialContentsOf(buffer);
        contents && contents.getElementType() == element && !contents.isSplat())
      llvm::append_range(values, contents.getValues<Attribute>());
  return values;
}

bool hasBufferOf(const KernelLaunch &kernel, Type element) {
  return llvm::any_of(kernel.buffers(),
                      [&](Value buffer) { return getElementTypeOrSelf(buffer) == element; });
}

/// A vector gets the loaded element in every lane.
void replaceByLoad(Value value, Value buffer, ValueRange indices) {
  OpBuilder builder(value.getDefiningOp());
  Value loaded = memref::LoadOp::create(builder, value.getLoc(), buffer, indices);
  if (isa<VectorType>(value.getType()))
    loaded = vector::BroadcastOp::create(builder, value.getLoc(), value.getType(), loaded);
  value.replaceAllUsesWith(loaded);
}

void replaceByVariedInput(const Slot &slot, Value value) {
  Type element = getElementTypeOrSelf(value);
  SmallVector<Attribute> pool = inputValuesOf(slot.kernel, element);
  if (pool.empty())
    return;
  RankedTensorType type = slot.shapedLike(element);
  std::minstd_rand random(slot.kernel.buffers().size());
  SmallVector<Attribute> elements(type.getNumElements());
  for (Attribute &chosen : elements)
    chosen = pool[random() % pool.size()];
  replaceByLoad(value, slot.kernel.addBuffer(DenseElementsAttr::get(type, elements), false),
                slot.hoistIndices());
}

Edit toConstant(Value value, TypedAttr constant) {
  return [=]() mutable { value.replaceAllUsesWith(constantAt(placeOf(value), constant)); };
}

using KnownValueVisitor = function_ref<void(const KernelLaunch &, Value, TypedAttr)>;

void forEachKnownValue(Draft &draft, KnownValueVisitor visit) {
  SmallVector<Value> values = replaceableValues(draft.module());
  for (const KernelLaunch &kernel : KernelLaunch::allIn(draft.module()))
    for (Value value : values)
      if (kernel.body().isAncestor(value.getParentRegion()))
        if (TypedAttr constant = draft.knownValueOf(value))
          visit(kernel, value, constant);
}

} // namespace

Edits replaceByOperands(Draft &draft) {
  SetVector<Value> loopControls = loopControlsIn(draft.module());
  DominanceInfo dominance;
  Edits edits;
  for (Value value : replaceableValues(draft.module()))
    if (!loopControls.contains(value))
      for (Value standIn : standInsFor(value, dominance))
        edits.emplace_back([=]() mutable { value.replaceAllUsesWith(standIn); });
  return edits;
}

Edits replaceByVariedInputs(Draft &draft) {
  SetVector<Value> loopControls = loopControlsIn(draft.module());
  SmallVector<Value> values = replaceableValues(draft.module());
  Edits edits;
  for (const KernelLaunch &kernel : KernelLaunch::allIn(draft.module())) {
    std::shared_ptr<const Slot> slot = Slot::find(kernel);
    if (!slot)
      continue;
    for (Value value : values) {
      Operation *op = value.getDefiningOp();
      auto load = dyn_cast_or_null<memref::LoadOp>(op);
      if (op && kernel.body().isAncestor(op->getParentRegion()) && isNumeric(value.getType()) &&
          !(load && kernel.hostValueOf(load.getMemRef())) && !slot->isAddressArithmetic(op) &&
          !loopControls.contains(value))
        edits.emplace_back([=] { replaceByVariedInput(*slot, value); });
    }
  }
  return edits;
}

Edits replaceAddressesByConstants(Draft &draft) {
  auto isAddress = [](OpOperand &use) {
    return llvm::any_of(use.getOwner()->getOperandTypes(), llvm::IsaPred<MemRefType>) &&
           use.get().getType().isIndex();
  };
  Edits edits;
  forEachKnownValue(draft, [&](const KernelLaunch &, Value value, TypedAttr constant) {
    if (llvm::any_of(value.getUses(), isAddress))
      edits.emplace_back([=]() mutable {
        value.replaceUsesWithIf(constantAt(placeOf(value), constant), isAddress);
      });
  });
  return edits;
}

Edits replaceByKnownValues(Draft &draft) {
  Edits edits;
  forEachKnownValue(draft, [&](const KernelLaunch &kernel, Value value, TypedAttr constant) {
    edits.push_back(toConstant(value, constant));
    auto dense = dyn_cast<DenseElementsAttr>(constant);
    if (!isa<OpResult>(value) || (dense && !dense.isSplat()))
      return;
    edits.emplace_back([=] {
      Type element = getElementTypeOrSelf(value);
      if (!hasBufferOf(kernel, element))
        return;
      Attribute scalar = dense ? dense.getSplatValue<Attribute>() : Attribute(constant);
      auto contents = DenseElementsAttr::get(RankedTensorType::get(1, element), scalar);
      replaceByLoad(value, kernel.addBuffer(contents, false), indexAt(placeOf(value), 0));
    });
  });
  return edits;
}

Edits replaceBySmallConstants(Draft &draft) {
  SetVector<Value> loopControls = loopControlsIn(draft.module());
  Builder builder(draft.module());
  Edits edits;
  for (Value value : replaceableValues(draft.module())) {
    Region *region = value.getParentRegion();
    bool mayRepeat = region->getParentOfType<scf::WhileOp>() || !region->hasOneBlock();
    if (!isNumeric(value.getType()) || (mayRepeat && loopControls.contains(value)))
      continue;
    edits.push_back(toConstant(value, builder.getZeroAttr(value.getType())));
    edits.push_back(toConstant(value, builder.getOneAttr(value.getType())));
  }
  return edits;
}

} // namespace vksmith::reducer
