// scf, calls and assertions.
#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Vectors.h"
#include "conformance/reference/refinement/Recorder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace vksmith::reference {

constexpr const char *kInBranch = "to decide a branch";

Decisions::Decisions(SimtMachine &machine) : machine(machine) {
  if (machine.world.recorder && machine.isHost())
    start = machine.world.recorder->progress();
}

void Decisions::noteOpen(const Cell &cell, Lane lane) {
  // MLIR speculates branches and loops that have no effects, so there poison only spreads.
  bool spreads = cell.state == State::Poison && machine.world.followsMlirAlone();
  machine.usable(spreads ? Cell().opened() : cell, lane, kInBranch);
  if (spreads &&
      llvm::none_of(poisoned, [&](const PoisonedLane &known) { return known.lane == lane; }))
    poisoned.push_back({lane, cell, machine.site});
  isUnsure.resize(machine.laneCount);
  if (!isUnsure[lane])
    unsure.push_back(lane);
  isUnsure[lane] = true;
}

void Decisions::openOutcome(const Effects &effects, ArrayRef<Reg> results, Lanes lanes) const {
  machine.openOutcome(effects, results, lanes, unsure);
  if (machine.world.recorder && machine.isHost() && effects.prints)
    machine.world.recorder->doubtFrom(start);
  bool hasEffects = !effects.written.empty() || effects.prints || !effects.assertions.empty() ||
                    effects.company != Company::None;
  for (const auto &[lane, condition, site] : poisoned) {
    if (hasEffects) {
      machine.site = site;
      machine.usable(condition, lane, kInBranch);
    }
    for (Reg result : results)
      machine.at(result, lane) = condition;
  }
}

namespace {

struct CountedLoop {
  LoopBounds bounds;
  Reg counter;
  Regs carried;
  const Code *body;
  Effects effects;
  bool isUniform;

  LaneList start(SimtMachine &machine, Lanes lanes, Decisions &decisions) const {
    uint64_t bias = bounds.isUnsigned ? 0 : uint64_t(1) << (bounds.width - 1);
    LaneList active;
    for (Lane lane : lanes) {
      uint64_t lower = decisions.take(bounds.lower, lane),
               upper = decisions.take(bounds.upper, lane);
      if ((decisions.take(bounds.step, lane) ^ bias) <= bias)
        machine.undefined(lane, "has a step that is not positive");
      machine.at(counter, lane) = {lower};
      if ((lower ^ bias) < (upper ^ bias))
        active.push_back(lane);
    }
    return active;
  }

  /// Compares the step with the distance left, so that the counter never wraps.
  void advance(SimtMachine &machine, LaneList &active) const {
    Cell *counters = machine.row(counter);
    const Cell *uppers = machine.row(bounds.upper), *steps = machine.row(bounds.step);
    uint64_t mask = maskOf(bounds.width), largest = bounds.isUnsigned ? mask : mask >> 1;
    Lane *kept = active.begin();
    for (Lane lane : active) {
      if (((uppers[lane].bits - counters[lane].bits) & mask) <= steps[lane].bits) {
        if (((largest - counters[lane].bits) & mask) < steps[lane].bits)
          machine.world.overflowed = machine.site;
        continue;
      }
      counters[lane].bits = (counters[lane].bits + steps[lane].bits) & mask;
      *kept++ = lane;
    }
    active.truncate(kept - active.begin());
  }

  /// The same, where all lanes have one count: the first decides for the rest.
  void advanceTogether(SimtMachine &machine, LaneList &active) const {
    LaneList first = {active.front()};
    advance(machine, first);
    if (first.empty())
      return active.clear();
    Cell *counters = machine.row(counter);
    const Cell count = counters[active.front()];
    if (active.back() + 1U == active.size())
      std::fill_n(counters, active.size(), count);
    else
      for (Lane lane : active)
        counters[lane] = count;
  }

  void operator()(SimtMachine &machine, Lanes lanes) const {
    Decisions decisions(machine);
    for (LaneList active = start(machine, lanes, decisions); !active.empty();
         isUniform ? advanceTogether(machine, active) : advance(machine, active))
      machine.run(*body, active);
    decisions.finish(effects, carried, lanes);
  }
};

Regs emitLoopsFrom(Translator &t, ArrayRef<LoopBounds> loops, Regs counters, ArrayRef<Reg> initial,
                   LoopBody body) {
  if (loops.empty()) {
    counters.append(initial.begin(), initial.end());
    return withAllocaScope(t, t.world.opAt(t.site()), [&] { return body(counters); });
  }
  Translator::Mark start = t.mark();
  Regs carried = t.newRegisters(initial.size());
  t.move(carried, initial);
  counters.push_back(t.newRegister());
  const Code *code = t.nested(
      [&] { t.move(carried, emitLoopsFrom(t, loops.drop_front(), counters, carried, body)); });
  const LoopBounds &bounds = loops.front();
  t.emit(CountedLoop{bounds, counters.back(), carried, code, t.effectsSince(start),
                     t.isFixed(bounds.lower) && t.isFixed(bounds.upper) && t.isFixed(bounds.step)});
  return carried;
}

void forLoop(Translator &t, scf::ForOp op) {
  LoopBounds bounds{t.reg(op.getLowerBound()), t.reg(op.getUpperBound()), t.reg(op.getStep()),
                    t.scalarOf(op.getStep()).width, op.getUnsignedCmp()};
  t.bind(op.getResults(), emitLoops(t, bounds, t.regs(op.getInitArgs()), [&](ArrayRef<Reg> in) {
           return t.inlineRegion(op.getRegion(), in);
         }));
}

SmallVector<LoopBounds> boundsOf(Translator &t, LoopLikeOpInterface op) {
  SmallVector<LoopBounds> loops;
  for (auto [lower, upper, step] :
       llvm::zip(t.indices(*op.getLoopLowerBounds()), t.indices(*op.getLoopUpperBounds()),
                 t.indices(*op.getLoopSteps())))
    loops.push_back({lower, upper, step, t.indexWidth});
  return loops;
}

/// A pass may combine the terms in any order, so only a commutative op has a known result.
Regs reduceInAnyOrder(Translator &t, Region &region, ArrayRef<Reg> pair) {
  Operation *only = onlyOperatorIn(t, region);
  Regs results = only ? Regs(pair.size() / 2) : t.inlineRegion(region, pair);
  for (auto [index, result] : llvm::enumerate(results)) {
    if (only)
      result = emitCombine(t,
                           combinerNamed(t, only->getName().stripDialect(),
                                         t.scalarOf(only->getResult(0)), fastMathOf(only)),
                           {pair[index], pair[results.size() + index]});
    else
      result = t.produce([value = result](SimtMachine &machine, Lane lane) {
        return machine.at(value, lane).opened();
      });
  }
  return results;
}

void parallelLoop(Translator &t, scf::ParallelOp op) {
  auto body = [&](ArrayRef<Reg> in) {
    t.inlineRegion(op.getRegion(), in.take_front(op.getNumLoops()));
    in = in.drop_front(op.getNumLoops());
    Operation *reduce = op.getBody()->getTerminator();
    Regs next;
    for (auto [operand, region] : llvm::zip(reduce->getOperands(), reduce->getRegions())) {
      Regs term = t.regs(operand), pair(in.slice(next.size(), term.size()));
      pair.append(term);
      next.append(t.world.followsMlirAlone() ? reduceInAnyOrder(t, region, pair)
                                             : t.inlineRegion(region, pair));
    }
    return next;
  };
  t.bind(op.getResults(), emitParallelLoops(t, boundsOf(t, op), t.regs(op.getInitVals()), body));
}

void forallLoop(Translator &t, scf::ForallOp op) {
  emitParallelLoops(t, boundsOf(t, op), {},
                    [&](ArrayRef<Reg> in) { return t.inlineRegion(op.getRegion(), in); });
}

/// Whether it goes on only while a value that each iteration raises is below a fixed one.
bool countsUpward(scf::WhileOp op) {
  auto test = op.getConditionOp().getCondition().getDefiningOp<arith::CmpIOp>();
  auto counter = test ? dyn_cast<BlockArgument>(test.getLhs()) : nullptr;
  if (!counter || counter.getOwner() != op.getBeforeBody() ||
      !llvm::is_contained({arith::CmpIPredicate::slt, arith::CmpIPredicate::ult},
                          test.getPredicate()) ||
      !(matchPattern(test.getRhs(), m_Constant()) || op.isDefinedOutsideOfLoop(test.getRhs())))
    return false;
  auto next = op.getYieldOp().getOperand(counter.getArgNumber()).getDefiningOp<arith::AddIOp>();
  auto passed = next ? dyn_cast<BlockArgument>(next.getLhs()) : nullptr;
  APInt step;
  return passed && passed.getOwner() == op.getAfterBody() &&
         op.getConditionOp().getArgs()[passed.getArgNumber()] == counter &&
         matchPattern(next.getRhs(), m_ConstantInt(&step)) && step.isStrictlyPositive();
}

void whileLoop(Translator &t, scf::WhileOp op) {
  Translator::Mark start = t.mark();
  Regs initial = t.regs(op.getInits());
  Regs carried = t.newRegisters(initial.size());
  Regs results = t.newRegisters(t.registerCount(op.getResultTypes()));
  t.move(carried, initial);
  Reg condition = t.newRegister();
  const Code *before = t.nested([&] {
    Regs targets = {condition};
    targets.append(results);
    t.move(targets, t.inlineRegion(op.getBefore(), carried));
  });
  const Code *after = t.nested([&] { t.move(carried, t.inlineRegion(op.getAfter(), results)); });
  t.emit([=, effects = t.effectsSince(start),
          mayBeEndless = !countsUpward(op)](SimtMachine &machine, Lanes lanes) {
    Decisions decisions(machine);
    auto inLoop = enterLoop(machine.world, mayBeEndless);
    for (LaneList active(lanes);; machine.run(*after, active)) {
      machine.run(*before, active);
      llvm::erase_if(active, [&](Lane lane) { return !decisions.take(condition, lane); });
      if (active.empty())
        break;
    }
    decisions.finish(effects, results, lanes);
  });
  t.bind(op.getResults(), results);
}

void ifElse(Translator &t, scf::IfOp op) { emitIf(t, op, t.reg(op.getCondition())); }

void indexSwitch(Translator &t, scf::IndexSwitchOp op) {
  std::vector<uint64_t> cases;
  for (int64_t value : op.getCases())
    cases.push_back(value & maskOf(t.indexWidth));
  Reg choice = findCase(t, t.reg(op.getArg()), cases);
  t.bind(op.getResults(),
         emitBranch(t, choice, cases.size() + 1, op.getResultTypes(), [&](size_t arm) {
           return t.inlineRegion(arm < cases.size() ? op.getCaseRegions()[arm]
                                                    : op.getDefaultRegion());
         }));
}

void executeRegion(Translator &t, scf::ExecuteRegionOp op) {
  t.bind(op.getResults(), t.inlineRegion(op.getRegion(), {}, op.getResultTypes()));
}

void assertion(Translator &t, cf::AssertOp op) {
  t.noteAssertion();
  t.perform(
      [condition = t.reg(op.getArg()), message = op.getMsg()](SimtMachine &machine, Lane lane) {
        if (!machine.usable(machine.at(condition, lane), lane, "as its condition").bits)
          machine.undefined(lane, "fails: " + message);
        if (machine.at(condition, lane).isOpen())
          machine.openAssertions.insert(machine.site);
      });
}

Regs inlineCall(Translator &t, func::FuncOp callee, ValueRange arguments) {
  if (callee.isExternal())
    return callExternal(t, callee.getName(), arguments);
  if (llvm::is_contained(t.callStack, callee))
    t.unsupported("is recursive, which the reference does not support");
  t.count(callee);
  t.callStack.push_back(callee);
  Regs results = withAllocaScope(t, callee, [&] {
    return t.inlineRegion(callee.getBody(), t.regs(arguments), callee.getResultTypes());
  });
  t.callStack.pop_back();
  return results;
}

func::FuncOp functionNamed(Translator &t, Operation *user, FlatSymbolRefAttr name) {
  auto function = t.symbols.lookupNearestSymbolFrom<func::FuncOp>(user, name);
  if (!function)
    t.unsupported("names something other than a func.func");
  return function;
}

void call(Translator &t, func::CallOp op) {
  t.bind(op.getResults(),
         inlineCall(t, functionNamed(t, op, op.getCalleeAttr()), op.getOperands()));
}

void functionConstant(Translator &t, func::ConstantOp op) {
  t.bind(op.getResult(), t.constant(t.world.siteOf(functionNamed(t, op, op.getValueAttr()))));
}

/// A branch over the functions of the right type whose address is taken.
void indirectCall(Translator &t, func::CallIndirectOp op) {
  t.requireHost();
  SmallVector<func::ConstantOp> taken;
  t.callStack.front()->getParentOp()->walk([&](func::ConstantOp each) { taken.push_back(each); });
  std::vector<uint64_t> callees;
  for (func::ConstantOp constant : taken) {
    Site callee = t.world.siteOf(functionNamed(t, constant, constant.getValueAttr()));
    if (constant.getType() == op.getCallee().getType() && !llvm::is_contained(callees, callee))
      callees.push_back(callee);
  }
  Reg choice = findCase(t, t.reg(op.getCallee()), callees);
  t.bind(
      op.getResults(), emitBranch(t, choice, callees.size(), op.getResultTypes(), [&](size_t arm) {
        return inlineCall(t, cast<func::FuncOp>(t.world.opAt(callees[arm])), op.getArgOperands());
      }));
}

} // namespace

Regs emitLoops(Translator &t, ArrayRef<LoopBounds> loops, ArrayRef<Reg> initial, LoopBody body) {
  return emitLoopsFrom(t, loops, {}, initial, body);
}

Regs emitParallelLoops(Translator &t, ArrayRef<LoopBounds> loops, ArrayRef<Reg> initial,
                       LoopBody body) {
  auto tell = [&](void (ParallelLoops::*event)()) {
    t.emit([event](SimtMachine &machine, Lanes) {
      ((machine.isHost() ? machine.world.parallelLoops : machine.parallelLoops).*event)();
    });
  };
  tell(&ParallelLoops::enter);
  Regs results = emitLoops(t, loops, initial, [&](ArrayRef<Reg> in) {
    tell(&ParallelLoops::startIteration);
    return body(in);
  });
  tell(&ParallelLoops::leave);
  return results;
}

Regs emitBranch(Translator &t, Reg choice, size_t armCount, TypeRange types,
                function_ref<Regs(size_t)> arm) {
  Translator::Mark start = t.mark();
  Regs results = t.newRegisters(t.registerCount(types));
  SmallVector<const Code *> arms;
  for (size_t index = 0; index < armCount; ++index)
    arms.push_back(t.nested([&] { t.move(results, arm(index)); }));
  t.emit([=, effects = t.effectsSince(start)](SimtMachine &machine, Lanes lanes) {
    Decisions decisions(machine);
    SmallVector<LaneList, 2> takers(arms.size());
    for (Lane lane : lanes) {
      uint64_t taken = decisions.take(choice, lane);
      if (taken >= arms.size())
        machine.undefined(lane, "has nowhere to go");
      takers[taken].push_back(lane);
    }
    for (auto [code, active] : llvm::zip(arms, takers))
      if (!active.empty())
        machine.run(*code, active);
    decisions.finish(effects, results, lanes);
  });
  return results;
}

void emitIf(Translator &t, Operation *op, Reg condition) {
  t.bind(op->getResults(), emitBranch(t, condition, 2, op->getResultTypes(), [&](size_t holds) {
           return t.inlineRegion(op->getRegion(holds ? 0 : 1));
         }));
}

Reg findCase(Translator &t, Reg value, std::vector<uint64_t> cases) {
  return t.produce([value, cases = std::move(cases)](SimtMachine &machine, Lane lane) {
    const Cell &cell = machine.at(value, lane);
    return cell.withBits(llvm::find(cases, cell.bits) - cases.begin());
  });
}

void addControlFlowOps(Handlers &handlers) {
  handlers.add(forLoop, parallelLoop, forallLoop, whileLoop, ifElse, indexSwitch, executeRegion,
               assertion, call, functionConstant, indirectCall);
}

} // namespace vksmith::reference
