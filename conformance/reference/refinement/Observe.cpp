// Runs a program under MLIR's rules alone, and decides which of its faults a pass answers for.
#include "conformance/reference/launch/EntryPoint.h"
#include "conformance/reference/refinement/Recorder.h"

#include "mlir/IR/Operation.h"

namespace vksmith::reference {
namespace {

using Kind = Refinement::Kind;

bool isOneOf(mlir::Operation *op, std::initializer_list<llvm::StringRef> names) {
  return op && llvm::is_contained(names, op->getName().getStringRef());
}

/// Their documentation leaves an access past the end to the target.
bool mayPassBounds(mlir::Operation *op) {
  return isOneOf(op, {"vector.load", "vector.store", "affine.vector_load", "affine.vector_store"});
}

/// Their documentation states no undefined behaviour for what the reference checks of them.
bool statesNoRule(mlir::Operation *op) {
  return isOneOf(op, {"index.rems", "index.remu", "math.ipowi", "memref.view", "memref.alloc",
                      "memref.alloca", "gpu.alloc", "memref.dealloc", "gpu.dealloc",
                      "memref.assume_alignment", "memref.distinct_objects"});
}

/// A pass may speculate an op that has no effects, or hand a kernel poison that it never uses.
bool mayTakePoison(mlir::Operation *op) {
  return statesNoRule(op) ||
         llvm::is_contained({"arith", "index"}, op->getName().getDialectNamespace()) ||
         isOneOf(op, {"memref.dim", "affine.apply", "affine.min", "affine.max",
                      "affine.delinearize_index", "gpu.launch", "gpu.launch_func"});
}

Kind accusationFor(Fault fault, mlir::Operation *op) {
  switch (fault) {
  case Fault::Other:
    return statesNoRule(op) ? Kind::Unknown : Kind::NewUndefinedBehaviour;
  case Fault::OutOfBounds:
    return mayPassBounds(op) ? Kind::Unknown : Kind::NewUndefinedBehaviour;
  case Fault::Race:
    return Kind::NewRace;
  case Fault::Divergence:
    return Kind::NewDivergence;
  case Fault::Poison:
    return mayTakePoison(op) ? Kind::Unknown : Kind::NewPoison;
  case Fault::Endless:
    return Kind::NewEndlessLoop;
  case Fault::Undocumented:
    return Kind::Unknown;
  }
  llvm_unreachable("every fault is handled");
}

struct Run {
  Outcome outcome;
  uint64_t steps = 0;
  Observations seen;
};

Run runOnce(mlir::Operation *module, const ObservingOptions &observing, RacingReads *racingReads) {
  Options options;
  options.stepBudget = observing.stepBudget;
  options.indexWidth = observing.indexWidth;
  options.countsOps = observing.countsOps;
  options.promises.followsMlirAlone = true;
  options.promises.subgroupSize = observing.subgroupSize;
  World world(options);
  Recorder recorder(world, observing);
  world.recorder = &recorder;
  world.racingReads = racingReads;
  runMain(world, module);
  Run run{std::move(world.outcome), options.stepBudget - world.stepsLeft, recorder.finish()};
  if (run.outcome.status == Outcome::Status::Undefined)
    run.seen.fault = accusationFor(world.fault, world.faultyOp);
  return run;
}

/// MLIR has no memory model, so a race counts only if it shows. One run finds the reads that race,
/// and the next gives them poison.
void outliveRace(Run &run, mlir::Operation *module, const ObservingOptions &options) {
  RacingReads reads;
  Run tolerant = runOnce(module, options, &reads);
  if (tolerant.outcome.status == Outcome::Status::Finished && !reads.empty())
    tolerant = runOnce(module, options, &reads);
  if (tolerant.outcome.status == Outcome::Status::Finished) {
    run.seen = std::move(tolerant.seen);
    run.seen.outlivedRace = true;
  } else if (tolerant.seen.fault == Kind::Unknown) {
    run.seen.fault = Kind::Unknown;
  }
}

} // namespace

Behaviour observe(mlir::Operation *module, const ObservingOptions &options) {
  Run run = runOnce(module, options, nullptr);
  if (run.seen.fault == Kind::NewRace)
    outliveRace(run, module, options);
  return {std::move(run.outcome), run.steps, std::make_shared<Observations>(std::move(run.seen))};
}

} // namespace vksmith::reference
