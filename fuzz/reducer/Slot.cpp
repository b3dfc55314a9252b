#include "fuzz/reducer/Slot.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace vksmith::reducer {

std::shared_ptr<const Slot> Slot::find(const KernelLaunch &kernel) {
  std::shared_ptr<const Slot> last;
  auto consider = [&](Operation *store, Value buffer, ValueRange indices) {
    Slot slot;
    slot.kernel = kernel;
    slot.store = store;

    slot.buffer = buffer;
    slot.indices = indices;
    if (kernel.staticTypeOf(buffer) && kernel.hostValueOf(buffer) &&
        llvm::all_of(indices, [&](Value index) { return slot.collect(index); }))
      last = std::make_shared<const Slot>(std::move(slot));
  };
  kernel.body().walk([&](Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case([&](memref::StoreOp store) { consider(op, store.getMemRef(), store.getIndices()); })
        .Case<vector::StoreOp, vector::TransferWriteOp>(
            [&](auto store) { consider(op, store.getBase(), store.getIndices()); });
  });
  return last;
}

bool Slot::collect(Value index) {
  if (kernel.hostValueOf(index))
    return true;
  Operation *op = index.getDefiningOp();
  if (!op)
    return index.getParentBlock() == &kernel.body().front();
  if (arithmetic.contains(op))
    return true;
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) { return collect(operand); }))
    return false;
  arithmetic.insert(op);
  return true;
}

SmallVector<Value> Slot::hoistIndices() const {
  Block &entry = kernel.body().front();
  for (Operation *op : llvm::reverse(arithmetic))
    if (op != &entry.front())
      op->moveBefore(&entry.front());
  return indices;
}

} // namespace vksmith::reducer
