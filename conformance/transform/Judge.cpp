#include "conformance/transform/Judge.h"

#include "conformance/input/Parsing.h"

#include "mlir/IR/Verifier.h"

namespace vksmith::transform {
namespace {

using Kind = reference::Refinement::Kind;

Reason reasonFor(Kind kind) {
  switch (kind) {
  case Kind::Holds:
  case Kind::Unknown:
    return Reason::Stated;
  case Kind::ChangedValue:
    return Reason::ChangedValue;
  case Kind::NewPoison:
    return Reason::NewPoison;
  case Kind::NewUndefinedBehaviour:
    return Reason::NewUndefinedBehaviour;
  case Kind::NewRace:
    return Reason::NewRace;
  case Kind::NewDivergence:
    return Reason::NewDivergence;
  case Kind::NewEndlessLoop:
    return Reason::NewEndlessLoop;
  }
  llvm_unreachable("every kind is handled");
}

/// Far more than any expansion of one op into a loop needs.
uint64_t stepsAllowedAfter(uint64_t steps) {
  constexpr uint64_t kGrowth = 2000, kLeast = 1'000'000;
  return llvm::SaturatingMultiplyAdd(steps, kGrowth, kLeast);
}

} // namespace

llvm::Error requireValid(mlir::ModuleOp program) {
  input::FirstError error(program.getContext());
  if (succeeded(verify(program)))
    return llvm::Error::success();
  error.failure.stage = Stage::Transform;
  return error.as(Verdict::InvalidIr);
}

Judgement Judge::operator()(mlir::ModuleOp rewritten) const {
  progress.isVerifying = true;
  llvm::Error invalid = requireValid(rewritten);
  progress.isVerifying = false;
  if (invalid)
    return {resultOf(std::move(invalid))};
  if (llvm::errorToBool(input::requireMain(rewritten, "")))
    return {{Verdict::Unsupported, {Reason::Stated, "it has no @main that can be run"}}};
  reference::ObservingOptions bounded = options;
  bounded.stepBudget = stepsAllowedAfter(source.steps);
  progress.stage = Stage::Reference;
  reference::Behaviour behaviour = reference::observe(rewritten, bounded);
  reference::Refinement refinement = reference::compare(source, behaviour);
  progress.stage = Stage::Transform;
  ++progress.steps;

  auto [exact, interval, open] = refinement.comparisons;
  CheckResult result{.comparisons = {exact, interval, open}};
  if (refinement.kind == Kind::Holds)
    return {std::move(result), std::move(behaviour)};
  result.verdict = refinement.kind == Kind::Unknown ? Verdict::Unsupported : Verdict::Mismatch;
  result.failure = {
      reasonFor(refinement.kind), std::move(refinement.message), {}, Stage::Transform};
  return {std::move(result)};
}

} // namespace vksmith::transform
