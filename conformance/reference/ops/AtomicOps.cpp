// Atomics. The witness runs them in lane order; what another order would change is open.
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace vksmith::reference {
namespace {

struct Update {
  MemRef memref;
  Regs indices;
  /// Reads `current` and sets `next`.
  const Code *body = nullptr;
  Reg current = 0, next = 0, result = 0;
  /// Set if the body is one commutative op on `current` and `term`.
  std::optional<Combiner> combiner = {};
  Reg term = 0;
  /// Otherwise it commutes with updates of this shape and equal inputs. None: with nothing.
  std::optional<uint64_t> shape = {};
  Regs inputs = {};

  std::optional<uint64_t> kindIn(SimtMachine &machine, Lane lane, uint64_t cell) const {
    llvm::hash_code kind = llvm::hash_combine(cell, memref.element.width, memref.element.isFloat);
    if (combiner)
      return llvm::hash_combine(kind, combiner->op);
    if (!shape)
      return std::nullopt;
    kind = llvm::hash_combine(kind, *shape, inputs.size());
    for (Reg input : inputs) {
      if (machine.at(input, lane).state != State::Exact)
        return std::nullopt;
      kind = llvm::hash_combine(kind, machine.at(input, lane).bits);
    }
    return kind;
  }

  void join(SimtMachine &machine, Lane lane, Atomics::Batch &batch, bool starts,
            std::optional<uint64_t> kind) const {
    if (starts) {
      batch = {kind, true, std::nullopt};
      if (combiner && combiner->type.isFloat)
        batch.fold = combiner->startFold(machine, machine.at(current, lane));
    }
    batch.commutes &= kind && kind == batch.kind;
    if (batch.commutes && batch.fold)
      batch.fold->include(
          machine.world.ranges.valueOf(machine.at(term, lane), memref.element.format));
  }

  /// Makes `value` what memory may hold after every atomic so far, in any order.
  void account(const View &view, uint64_t cell, Lane lane, std::optional<uint64_t> kind,
               Cell &value) const {
    SimtMachine &machine = view.machine;
    Moment now = machine.now(lane);
    Atomics &atomics = view.buffer->atomics[cell];
    if (view.buffer->atomics.size() > kMostAtomicCells)
      stop(Outcome::Status::TooLarge, machine.world.opAt(machine.site),
           "passes the reference's limit of " + Twine(kMostAtomicCells) +
               " elements of a buffer that atomics update");
    join(machine, lane, atomics.wholeLaunch, !atomics.accesses.first.site, kind);
    join(machine, lane, atomics.sinceBarrier, atomics.accesses.allPrecede(now), kind);
    bool isContended = atomics.accesses.findUnordered(now);
    bool acrossGroups = now.inOtherGroup(atomics.accesses.first);
    atomics.accesses.record(now);
    if (!isContended)
      return;
    if (machine.translated.usesAtomicResults && acrossGroups)
      machine.contention.addCell(*view.buffer, cell);
    else if (machine.translated.usesAtomicResults)
      machine.contention.addEpoch(*view.buffer, cell, now);
    const Atomics::Batch &batch = acrossGroups ? atomics.wholeLaunch : atomics.sinceBarrier;
    if (!batch.commutes)
      value = value.opened(machine.site, Why::AtomicOrder);
    else if (batch.fold && !value.isOpen())
      value = machine.world.ranges.keep(batch.fold->result(), machine.site);
  }

  void apply(const View &view, Lane lane) const {
    SimtMachine &machine = view.machine;
    View::Place place = view.locate(indices, lane);
    view.touch(place, lane, Touch::Update);
    machine.at(current, lane) = view.peek(place);
    machine.run(*body, lane);
    Cell old = machine.at(current, lane);
    Cell value = machine.storable(machine.at(next, lane), lane, "in an atomic update");
    if (!view.buffer->shadows.empty()) {
      view.checkAgainstPlainAccesses(place, lane, Touch::Update);
      std::optional<uint64_t> kind = kindIn(machine, lane, place.cell);
      for (uint64_t cell = place.cell; cell < place.cell + view.span; ++cell) {
        account(view, cell, lane, kind, value);
        if (machine.contention.covers(*view.buffer, cell, machine.now(lane)))
          old = old.opened(machine.site, Why::AtomicOrder);
      }
    }
    view.poke(place, lane, value);
    machine.at(result, lane) = old;
  }

  void operator()(SimtMachine &machine, Lanes lanes) const {
    Views views(machine, memref);
    for (Lane lane : lanes)
      apply(views[lane], lane);
  }
};

template <typename Op>
Update startUpdate(Translator &t, Op op) {
  Update update{t.memref(op.getMemref()), t.regs(op.getIndices())};
  update.current = t.newRegister();
  update.result = t.newRegister();
  t.noteWrite(update.memref);
  t.translated.hasAtomics = true;
  t.translated.usesAtomicResults |= !op->use_empty();
  t.bind(op.getResult(), update.result);
  return update;
}

void atomic(Translator &t, memref::AtomicRMWOp op) {
  Update update = startUpdate(t, op);
  update.next = update.term = t.reg(op.getValue());
  if (op.getKind() == arith::AtomicRMWKind::assign) {
    update.shape = 0;
    update.inputs = {update.term};
  } else {
    update.combiner = combinerNamed(t, stringifyEnum(op.getKind()), update.memref.element);
  }
  update.body = t.nested([&] {
    if (update.combiner)
      update.next = emitCombine(t, *update.combiner, {update.current, update.term});
  });
  t.emit(update);
}

/// Recognises a body that yields one commutative op of the current value and something else.
void findCombiner(Translator &t, memref::GenericAtomicRMWOp op, Update &update) {
  Value current = op.getCurrentValue();
  Operation *last = op.getRegion().front().getTerminator()->getOperand(0).getDefiningOp();
  if (!last || last == t.world.options.perturbed || !current.hasOneUse() ||
      *current.user_begin() != last || last->getName().getDialectNamespace() != "arith")
    return;
  bool subtracts = isa<arith::SubIOp>(last) && last->getOperand(0) == current;
  if (auto found = subtracts ? Operator::Add : operatorNamed(last->getName().stripDialect())) {
    update.combiner = Combiner{*found, update.memref.element, fastMathOf(last)};
    update.term = t.reg(last->getOperand(last->getOperand(0) == current ? 1 : 0));
  }
}

/// Runs of one body with equal captured values are one function, applied several times.
void findInputs(Translator &t, Region &body, Update &update) {
  bool mayDifferByLane = false;
  body.walk([&](Operation *op) {
    mayDifferByLane |= isa<CallOpInterface>(op) || op->getName().getDialectNamespace() == "gpu";
    for (Value operand : op->getOperands())
      if (!body.isAncestor(operand.getParentRegion()))
        update.inputs.append(t.regs(operand));
  });
  if (!mayDifferByLane)
    update.shape = t.site();
}

void genericAtomic(Translator &t, memref::GenericAtomicRMWOp op) {
  Update update = startUpdate(t, op);
  update.body = t.nested([&] { update.next = t.inlineRegion(op.getRegion(), update.current)[0]; });
  findCombiner(t, op, update);
  findInputs(t, op.getRegion(), update);
  t.emit(update);
}

} // namespace

void addAtomicOps(Handlers &handlers) { handlers.add(atomic, genericAtomic); }

} // namespace vksmith::reference
