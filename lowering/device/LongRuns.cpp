// spirv-val walks the dominators of each block, which takes quadratic time in a run of branches.
#include "lowering/device/LongRuns.h"

namespace vksmith::lowering {

using namespace mlir;

namespace {

bool isConstruct(Operation &op) { return isa<spirv::SelectionOp, spirv::LoopOp>(op); }

/// Puts the ops under a branch that is always taken. What later ops use leaves through variables.
void enclose(ArrayRef<Operation *> ops) {
  SetVector<Operation *> moved(
      llvm::from_range, llvm::make_filter_range(ops, [](Operation *op) {
        return !isa<spirv::VariableOp, spirv::ConstantOp, spirv::AddressOfOp, spirv::UndefOp>(op);
      }));
  Block *block = ops.back()->getBlock();
  auto isLater = [&](OpOperand &use) {
    return !moved.contains(block->findAncestorOpInBlock(*use.getOwner()));
  };
  SmallVector<Value> escaping;
  for (Operation *op : moved)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUses(), isLater))
        escaping.push_back(result);
  if (llvm::any_of(escaping, [](Value value) { return isa<spirv::PointerType>(value.getType()); }))
    return;

  OpBuilder builder(block, std::next(ops.back()->getIterator()));
  Location location = ops.back()->getLoc();
  constexpr auto kClass = spirv::StorageClass::Function;
  SmallVector<Value> variables = llvm::map_to_vector(escaping, [&](Value value) -> Value {
    return spirv::VariableOp::create(
        builder, location, spirv::PointerType::get(value.getType(), kClass), kClass, Value());
  });
  Value always = spirv::ConstantOp::getOne(builder.getI1Type(), location, builder);
  for (auto [value, variable] : llvm::zip(escaping, variables))
    value.replaceUsesWithIf(spirv::LoadOp::create(builder, location, variable), isLater);
  builder.setInsertionPointAfterValue(always);
  spirv::SelectionOp::createIfThen(
      location, always,
      [&](OpBuilder &inside) {
        for (Operation *op : moved)
          op->moveBefore(inside.getBlock(), inside.getBlock()->end());
        for (auto [value, variable] : llvm::zip(escaping, variables))
          spirv::StoreOp::create(inside, location, variable, value);
      },
      builder);
}

} // namespace

void groupLongRuns(spirv::ModuleOp module) {
  constexpr int kLongRun = 512, kGroupSize = 64;
  module.walk([](Block *block) {
    if (llvm::count_if(*block, isConstruct) < kLongRun)
      return;
    SmallVector<Operation *> group;
    int constructs = 0;
    for (Operation *op : llvm::to_vector(llvm::make_pointer_range(*block))) {
      group.push_back(op);
      if (isConstruct(*op) && ++constructs % kGroupSize == 0)
        enclose(std::exchange(group, {}));
    }
  });
}

} // namespace vksmith::lowering
