// The ops of bufferization that the deallocation passes leave on memrefs. They are read by name,
// since that dialect's header is slow to compile.
#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Layout.h"

namespace vksmith::reference {
namespace {

Reg either(Translator &t, Reg a, Reg b) { return t.select(a, t.constant(1), b, {1}); }

Reg unless(Translator &t, Reg value, Reg veto) { return t.select(veto, t.constant(0), value, {1}); }

/// Its operands are the memrefs, a condition for each, and one retained memref for each result.
void deallocate(Translator &t, Operation *op) {
  OperandRange operands = op->getOperands();
  size_t count = (operands.size() - op->getNumResults()) / 2;
  auto alias = [&](Value a, Value b) { return t.isEqual(t.memref(a).buffer, t.memref(b).buffer); };
  Regs owned(op->getNumResults(), t.constant(0)), freed;
  for (Value memref : operands.take_front(count)) {
    Reg condition = t.reg(operands[count + freed.size()]), frees = condition;
    for (auto [owns, retained] : llvm::zip(owned, operands.drop_front(2 * count))) {
      Reg isRetained = alias(memref, retained);
      owns = either(t, owns, t.both(condition, isRetained));
      frees = unless(t, frees, isRetained);
    }
    for (auto [wasFreed, earlier] : llvm::zip(freed, operands))
      frees = unless(t, frees, t.both(wasFreed, alias(memref, earlier)));
    freed.push_back(frees);
    emitBranch(t, frees, 2, {}, [&](size_t holds) {
      if (holds)
        freeMemory(t, t.memref(memref));
      return Regs();
    });
  }
  t.bind(op->getResults(), owned);
}

/// A copy is one of the meanings that the op allows.
void clone(Translator &t, Operation *op) {
  t.requireHost();
  auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
  MemRef source = t.memref(op->getOperand(0));
  if (!type || source.rank)
    t.unsupported("of an unranked memref is not supported");
  MemRef fresh = allocateMemory(t, freshLayout(t, type, source.sizes), Space::Host, true);
  t.perform([=](SimtMachine &machine, Lane lane) {
    copy(View(machine, source, lane), View(machine, fresh, lane), lane);
  });
  t.bind(op->getResults(), fresh.flatten());
}

} // namespace

void addOwnershipOps(Handlers &handlers) {
  handlers.add({"bufferization.dealloc"}, deallocate);
  handlers.add({"bufferization.clone"}, clone);
}

} // namespace vksmith::reference
