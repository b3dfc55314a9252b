#include "fuzz/triage/Experiments.h"

#include "conformance/input/Parsing.h"
#include "conformance/reference/UniformValues.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/Bypass.h"
#include "fuzz/reducer/KernelLaunch.h"
#include "support/AnyOp.h"
#include "support/Debug.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

namespace vksmith::triage {

using namespace mlir;
using check::Route;
using reducer::StandIn;

Experiments bypassEachOp(ModuleOp program, const Finding &finding, const CheckResult &cause,
                         Checking check) {
  // A program that is still this large was cut short in its reduction.
  constexpr size_t kMaxOps = 60;
  Experiments experiments;
  if (finding.opCount > kMaxOps || finding.isFlaky || cause.verdict == Verdict::Timeout)
    return experiments;
  bool isWrongResult = cause.failedInExecution();
  // A liberty with floats shows only on the driver.
  Route route =
      isWrongResult && check(finding.reducedText, Route::SpirvEvaluator).verdict == Verdict::Pass
          ? Route::Driver
          : Route::SpirvEvaluator;
  for (Operation *op : reducer::deviceOpsBackwards(program)) {
    // A stand-in may have the fault itself, and a constant may hide it by being folded.
    for (StandIn standIn : {StandIn::Choice, StandIn::BroadcastChoice, StandIn::Constant}) {
      if (standIn == StandIn::Constant && experiments.stillFails.contains(op))
        break;
      OwningOpRef<ModuleOp> without = reducer::bypass(program, op, standIn, !isWrongResult);
      if (!without)
        continue;
      CheckResult result = check(input::printedToParse(*without), route);
      VKSMITH_LOG("triage", "without " << op->getName() << ": " << nameOf(result.verdict));
      bool gotPast = result.failedInExecution() || (result.verdict == Verdict::Unsupported &&
                                                    experiments.stillFails.contains(op));
      if (signatureOf(result) == signatureOf(cause)) {
        experiments.stillFails.insert(op);
      } else if (result.verdict == Verdict::Pass || (!isWrongResult && gotPast)) {
        experiments.stillFails.erase(op);
        experiments.cures.insert(op);
        break;
      }
    }
  }
  return experiments;
}

std::optional<Convention> findConvention(ModuleOp program, const Finding &finding,
                                         const Suspect &suspect, Checking check) {
  if (suspect.shape.op == kExplicitBindings || suspect.shape.op == kStridedArguments)
    return kBinding;
  auto isBufferOfIndex = [](Type type) {
    return isa<MemRefType>(type) && getElementTypeOrSelf(type).isIndex();
  };
  if (suspect.isLayout && anyOpIn(program, [&](Operation *op) {
        return isa<gpu::LaunchFuncOp>(op) && llvm::any_of(op->getOperandTypes(), isBufferOfIndex);
      }))
    return kIndexLayout;
  if (isa_and_nonnull<math::PowFOp>(suspect.op)) {
    reference::UniformValues values = reference::findUniformValues(program);
    if (llvm::all_of(suspect.op->getOperands(), [&](Value operand) {
          Attribute value = values.lookup(operand);
          return value ? matchPattern(value, m_AnyZeroFloat())
                       : matchPattern(operand, m_AnyZeroFloat());
        }))
      return kZeroPower;
  }
  if (check(finding.reducedText, Route::SpirvEvaluator).verdict == Verdict::Mismatch &&
      check(finding.reducedText, Route::EvaluatorAgainstWideIndex).verdict == Verdict::Pass)
    return kIndexWidth;
  return std::nullopt;
}

} // namespace vksmith::triage
