// Loops, branches and calls, for the ops of any dialect that have them.
#pragma once

#include "conformance/reference/ops/Translator.h"
#include "conformance/reference/refinement/Observations.h"

#include "llvm/Support/SaveAndRestore.h"

namespace vksmith::reference {

struct LoopBounds {
  Reg lower, upper, step;
  unsigned width;
  bool isUnsigned = false;
};

/// `body` gets the counters, then the carried values, and gives the next carried values.
using LoopBody = function_ref<Regs(ArrayRef<Reg>)>;
/// Nested counted loops, outermost first. Gives the final carried values. Each iteration is a scope
/// for allocas.
Regs emitLoops(Translator &t, ArrayRef<LoopBounds> loops, ArrayRef<Reg> initial, LoopBody body);
/// The same, where two iterations must not race.
Regs emitParallelLoops(Translator &t, ArrayRef<LoopBounds> loops, ArrayRef<Reg> initial,
                       LoopBody body);

/// Each lane runs the arm that `choice` numbers.
Regs emitBranch(Translator &t, Reg choice, size_t armCount, TypeRange results,
                function_ref<Regs(size_t)> arm);
/// An op with a `then` and an `else` region.
void emitIf(Translator &t, Operation *op, Reg condition);
/// The position of `value` in `cases`, or their count.
Reg findCase(Translator &t, Reg value, std::vector<uint64_t> cases);

/// A region with several blocks, whose entry arguments are bound.
Regs inlineGraph(Translator &t, Region &region, size_t resultCount);

/// A function of MLIR's runner libraries, called by `call` with `arguments`.
Regs callExternal(Translator &t, StringRef name, ValueRange arguments);

/// A float function of the C library, such as `sinf`. None if there is no such one.
std::optional<Reg> callMathLibrary(Translator &t, StringRef name, ValueRange arguments);

/// Holds for as long as the result lives.
inline llvm::SaveAndRestore<std::optional<uint64_t>> enterLoop(World &world, bool mayBeEndless) {
  std::optional<uint64_t> &steps = world.stepsBeforeOpenLoop;
  return {steps, mayBeEndless ? std::optional(steps.value_or(world.stepsLeft)) : steps};
}

/// Notes the lanes whose branches depend on an open value.
class Decisions {
public:
  explicit Decisions(SimtMachine &machine);

  uint64_t take(Reg reg, Lane lane) {
    const Cell &cell = machine.at(reg, lane);
    if (cell.state != State::Exact)
      noteOpen(cell, lane);
    return cell.bits;
  }
  void finish(const Effects &effects, ArrayRef<Reg> results, Lanes lanes) const {
    if (!unsure.empty())
      openOutcome(effects, results, lanes);
  }

private:
  struct PoisonedLane {
    Lane lane;
    Cell condition;
    Site site;
  };

  void noteOpen(const Cell &cell, Lane lane);
  void openOutcome(const Effects &effects, ArrayRef<Reg> results, Lanes lanes) const;

  SimtMachine &machine;
  std::vector<Lane> unsure;
  std::vector<bool> isUnsure;
  std::vector<PoisonedLane> poisoned;
  /// Recorder::progress when the op began.
  Progress start;
};

} // namespace vksmith::reference
