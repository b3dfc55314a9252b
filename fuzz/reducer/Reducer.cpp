#include "fuzz/reducer/Reducer.h"

#include "fuzz/reducer/Cost.h"
#include "fuzz/reducer/KernelLaunch.h"
#include "fuzz/reducer/Steps.h"
#include "support/Debug.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/xxhash.h"

#include <set>

namespace vksmith::reducer {
namespace {

enum class Search : uint8_t {
  Chunks,    ///< All edits at once, then halves, quarters and so on.
  InTurn,    ///< One edit at a time, going on from the same place after a success.
  FromStart, ///< One edit at a time, starting over after a success.
};

struct Step {
  const char *name;
  Edits (*listEdits)(Draft &);
  Search search;
};

/// The steps that can remove most come first. Inputs vary while there are still many threads to
/// hit the fault, and values are known only once there is one.
constexpr Step kKernelSteps[] = {
    {"drop-requests", dropRequests, Search::Chunks},
    {"drop-dead-code", dropDeadCode, Search::Chunks},
    {"drop-launches", dropLaunches, Search::Chunks},
    {"drop-kernel-effects", dropKernelEffects, Search::Chunks},
    {"drop-explicit-bindings", dropExplicitBindings, Search::Chunks},
    {"inline-calls", inlineCalls, Search::InTurn},
    {"store-intermediates", storeIntermediates, Search::FromStart},
    {"hoist-regions", hoistRegions, Search::InTurn},
    {"resolve-branches", resolveBranches, Search::InTurn},
    {"replace-by-varied-inputs", replaceByVariedInputs, Search::InTurn},
    {"shrink-launches", shrinkLaunches, Search::FromStart},
    {"replace-addresses-by-constants", replaceAddressesByConstants, Search::Chunks},
    {"replace-by-known-values", replaceByKnownValues, Search::InTurn},
    {"narrow-vectors", narrowVectors, Search::InTurn},
    {"replace-by-operands", replaceByOperands, Search::InTurn},
    {"replace-by-small-constants", replaceBySmallConstants, Search::InTurn},
};

/// These come later, since each success would make every refused kernel edit a new candidate.
constexpr Step kHostSteps[] = {
    {"shrink-buffers", shrinkBuffers, Search::InTurn},
    {"drop-parameters", dropParameters, Search::Chunks},
    {"drop-host-buffers", dropHostBuffers, Search::Chunks},
    {"drop-host-effects", dropHostEffects, Search::Chunks},
    {"drop-dead-code", dropDeadCode, Search::Chunks},
};

constexpr Step kFinishingSteps[] = {
    {"drop-requests", dropRequests, Search::Chunks},
    {"zero-inputs", zeroInputs, Search::Chunks},
    {"drop-flags", dropFlags, Search::InTurn},
};

constexpr Step kTidyingSteps[] = {
    {"drop-prints", dropPrints, Search::Chunks},
    {"drop-host-effects", dropHostEffects, Search::Chunks},
    {"drop-attributes", dropAttributes, Search::Chunks},
    {"drop-target-features", dropTargetFeatures, Search::Chunks},
};

ScopedDiagnosticHandler silence(ModuleOp module) {
  return {module.getContext(), [](Diagnostic &) { return success(); }};
}

bool isValid(ModuleOp module) {
  ScopedDiagnosticHandler quiet = silence(module);
  return succeeded(verify(module));
}

std::string print(ModuleOp module, OpPrintingFlags flags) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, flags.assumeVerified().printLargeElementsAttrWithHex(-1));
  return text;
}

/// Some custom forms do not parse back, such as a cf.switch with a negative case.
std::string textOf(ModuleOp module) {
  ScopedDiagnosticHandler quiet = silence(module);
  std::string text = print(module, {});
  if (parseSourceString(text, ParserConfig(module.getContext(), /*verifyAfterParse=*/false)))
    return text;
  return print(module, OpPrintingFlags().printGenericOpForm());
}

class Reduction {
public:
  Reduction(ModuleOp program, const Options &options)
      : options(options), best(program.clone()), known(*best, options.runsReference),
        bestText(textOf(program)), bestCost(costOf(program)) {
    bestCost.textLength = bestText.size();
  }

  /// Goes round until no step has anything left to offer.
  void repeat(ArrayRef<Step> steps) {
    for (size_t next = 0, idle = 0; idle < steps.size(); ++next)
      idle = run(steps[next % steps.size()]) ? 0 : idle + 1;
  }

  /// True if the program got smaller.
  bool run(const Step &step) {
    Cost before = bestCost;
    size_t count = countEdits(step);
    for (size_t chunk = step.search == Search::Chunks ? count : 1; count != 0;
         chunk = llvm::divideCeil(std::min(chunk, count), 2)) {
      for (size_t first = 0; first < count && !isStopped();) {
        if (!attempt(step, first, chunk)) {
          first += chunk;
          continue;
        }
        count = countEdits(step);
        if (step.search == Search::FromStart)
          first = 0;
      }
      if (chunk == 1)
        break;
    }
    return bestCost < before;
  }

  const std::string &result() const { return bestText; }

private:
  bool isStopped() {
    stopped = stopped || (options.shouldStop && options.shouldStop());
    return stopped;
  }

  size_t countEdits(const Step &step) {
    if (isStopped())
      return 0;
    Draft draft(*best, known);
    return step.listEdits(draft).size();
  }

  bool attempt(const Step &step, size_t first, size_t count) {
    Draft draft(*best, known);
    Edits edits = step.listEdits(draft);
    VKSMITH_ASSERT(first < edits.size(), "a step lists the same edits for each draft of a program");
    for (const Edit &edit : ArrayRef(edits).drop_front(first).take_front(count))
      edit();
    draft.sweep();
    if (!isValid(draft.module()))
      return false;
    Cost cost = costOf(draft.module());
    // Without a launch it would reproduce nothing by itself, even if compiling it fails.
    if (cost > bestCost || (cost.threads == 0 && bestCost.threads != 0))
      return false;
    std::string text = textOf(draft.module());
    cost.textLength = text.size();
    if (cost >= bestCost || !offered.insert(llvm::xxh3_64bits(text)).second)
      return false;
    bool isKept = options.keepsFailure(text);
    VKSMITH_LOG("reducer", (isKept ? "kept " : "tried ")
                               << step.name << ", " << std::min(count, edits.size() - first)
                               << " of " << edits.size() << " edits from " << first << ": "
                               << cost.threads << " threads, weight " << cost.kernelWeight);
    if (!isKept)
      return false;
    best = draft.module().clone();
    known = KnownValues(*best, options.runsReference);
    bestText = std::move(text);
    bestCost = cost;
    if (options.onProgress)
      options.onProgress(bestText);
    return true;
  }

  const Options &options;
  OwningOpRef<ModuleOp> best;
  KnownValues known;
  std::string bestText;
  Cost bestCost;
  std::set<uint64_t> offered;
  bool stopped = false;
};

} // namespace

std::string reduce(ModuleOp program, const Options &options) {
  program.getContext()
      ->loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                    memref::MemRefDialect, scf::SCFDialect, vector::VectorDialect>();
  Reduction reduction(program, options);
  reduction.repeat(kKernelSteps);
  reduction.repeat(kHostSteps);
  for (const Step &step : kFinishingSteps)
    reduction.run(step);
  return reduction.result();
}

std::string tidy(ModuleOp program, const Options &options) {
  Reduction reduction(program, options);
  for (const Step &step : kTidyingSteps)
    reduction.run(step);
  return reduction.result();
}

KernelOps kernelOpsOf(ModuleOp program) {
  std::set<std::string> names;
  size_t count = 0;
  for (Operation *op : deviceOpsBackwards(program))
    if (!op->hasTrait<OpTrait::IsTerminator>() || op->hasSuccessors()) {
      names.insert(op->getName().getStringRef().str());
      ++count;
    }
  return {{names.begin(), names.end()}, count};
}

} // namespace vksmith::reducer
