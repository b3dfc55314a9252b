#include "conformance/transform/GuiltyRewrite.h"

#include "conformance/transform/Difference.h"
#include "conformance/transform/Fingerprint.h"
#include "conformance/transform/PatternWatcher.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace vksmith::transform {
namespace {

using namespace mlir;

constexpr size_t kMostSnapshots = 2000;

/// The program in the middle of a pass.
struct Snapshot {
  Program program;
  /// What made it of the one before. Empty for folds, and for what a pass does by hand.
  std::string pattern = {}, op = {};
};

/// Such ops are rewritten in any program that a conversion meets.
bool isScaffolding(StringRef name, MLIRContext *context) {
  OperationName op(name, context);
  return op.hasTrait<OpTrait::ConstantLike>() || op.hasTrait<OpTrait::IsTerminator>() ||
         op.hasInterface<SymbolOpInterface>() || op.hasInterface<CallOpInterface>() ||
         llvm::is_contained({memref::LoadOp::getOperationName(),
                             memref::StoreOp::getOperationName(),
                             memref::GetGlobalOp::getOperationName()},
                            name);
}

class Tracer {
public:
  Tracer(const CheckResult &failed, const Judge &judge) : failed(failed), judge(judge) {}

  void record(ModuleOp source, Rewriter &rewriter);
  /// Sets `before` and `after` around the guilty rewrite or, failing that, the whole pass.
  void search();

  ModuleOp before, after;
  std::string pattern, op;

private:
  enum class State : uint8_t { Sound, Broken, Unknown };
  State stateOf(ModuleOp program) const;
  bool searchFolds(ModuleOp sound);
  void takeOnlyPattern();

  const CheckResult &failed;
  const Judge &judge;
  std::vector<Snapshot> snapshots;
  Program unfolded, folded;
};

void Tracer::record(ModuleOp source, Rewriter &rewriter) {
  Program program = source.clone();
  std::optional<uint64_t> last;
  auto take = [&](std::string firedPattern, StringRef firedOn) {
    uint64_t now = identityOf(*program);
    if (std::exchange(last, now) != now && snapshots.size() < kMostSnapshots)
      snapshots.push_back({program->clone(), std::move(firedPattern), firedOn.str()});
  };
  take("", "");
  PatternWatcher watcher(*source.getContext(), judge.progress);
  watcher.beforeAttempt = [&] { take("", ""); };
  watcher.onFired = take;
  llvm::consumeError(rewriter.apply(program));
  snapshots.push_back({std::move(program)});
}

/// Half way through a conversion, IR is invalid with nobody at fault.
Tracer::State Tracer::stateOf(ModuleOp program) const {
  CheckResult result = judge(program).result;
  if (result.verdict == Verdict::InvalidIr)
    return result.failure.detail == failed.failure.detail ? State::Broken : State::Unknown;
  if (failed.verdict == Verdict::InvalidIr || result.verdict == Verdict::Pass)
    return State::Sound;
  return result.verdict == Verdict::Mismatch ? State::Broken : State::Unknown;
}

/// No action tells of a fold, so each op is folded by itself until one breaks the program.
bool Tracer::searchFolds(ModuleOp sound) {
  GreedyRewriteConfig alone;
  alone.setStrictness(GreedyRewriteStrictness::ExistingOps);
  unfolded = sound.clone();
  folded = sound.clone();
  size_t folds = 0, position = 0;
  while (folds < kMostSnapshots) {
    SmallVector<Operation *> ops;
    folded->getBodyRegion().walk([&](Operation *each) { ops.push_back(each); });
    bool hasChanged = false;
    StringRef name;
    // It goes round from the last fold, since one fold leads to the next.
    for (size_t tried = 0; tried < ops.size() && !hasChanged; ++tried) {
      position = (position + (tried != 0)) % ops.size();
      name = ops[position]->getName().getStringRef();
      std::ignore = applyOpPatternsGreedily(ops[position], {}, alone, &hasChanged);
    }
    if (!hasChanged || fingerprintOf(*folded) == fingerprintOf(*unfolded))
      return false;
    if (stateOf(*folded) == State::Broken) {
      std::tie(before, after, pattern, op) =
          std::tuple(*unfolded, *folded, name.str() + "::fold", name.str());
      return true;
    }
    unfolded = folded->clone();
    ++folds;
  }
  return false;
}

/// A conversion's patterns take effect together, at its end.
void Tracer::takeOnlyPattern() {
  std::set<std::pair<std::string, std::string>> fired;
  for (const Snapshot &snapshot : snapshots)
    if (!snapshot.pattern.empty() && !isScaffolding(snapshot.op, before.getContext()))
      fired.emplace(snapshot.pattern, snapshot.op);
  if (fired.size() == 1)
    std::tie(pattern, op) = *fired.begin();
}

void Tracer::search() {
  before = *snapshots.front().program;
  after = *snapshots.back().program;
  size_t sound = 0, next = 1;
  for (; next < snapshots.size(); ++next) {
    State state = stateOf(*snapshots[next].program);
    if (state == State::Broken)
      break;
    sound = state == State::Sound ? next : sound;
  }
  if (next == snapshots.size())
    return;
  const Snapshot &broken = snapshots[next];
  if (!broken.pattern.empty() && sound + 1 == next) {
    std::tie(before, after, pattern, op) =
        std::tuple(*snapshots[sound].program, *broken.program, broken.pattern, broken.op);
    return;
  }
  if (searchFolds(*snapshots[sound].program))
    return;
  // A pattern that leaves its op in place shows that a conversion is at work.
  auto keepsOp = [&](size_t index) {
    auto count = [&](const Snapshot &snapshot) {
      size_t ops = 0;
      snapshot.program.get().walk(
          [&](Operation *each) { ops += each->getName().getStringRef() == snapshots[index].op; });
      return ops;
    };
    return !snapshots[index].pattern.empty() &&
           count(snapshots[index]) >= count(snapshots[index - 1]);
  };
  if (sound + 1 != next || llvm::any_of(llvm::seq<size_t>(1, next), keepsOp))
    takeOnlyPattern();
}

} // namespace

void traceRewrite(CheckResult &failed, ModuleOp source, Rewriter &rewriter, const Judge &judge,
                  bool showsOps) {
  // MLIR never expects a look at IR in the middle of a pass, so a crash here accuses nobody.
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext().RunSafely([&] {
    Tracer tracer(failed, judge);
    tracer.record(source, rewriter);
    tracer.search();
    failed.failure.pattern = tracer.pattern;
    failed.evidence.rewrite.op = tracer.op;
    if (showsOps)
      std::tie(failed.evidence.rewrite.before, failed.evidence.rewrite.after) =
          describeDifference(tracer.before, tracer.after);
  });
  llvm::CrashRecoveryContext::Disable();
  source.getContext()->registerActionHandler(nullptr);
}

} // namespace vksmith::transform
