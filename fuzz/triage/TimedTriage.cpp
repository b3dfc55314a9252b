#include "fuzz/triage/TimedTriage.h"

#include "conformance/input/Parsing.h"
#include "conformance/process/Allowance.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/Reducer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::triage {

using process::Allowance;

TimedTriage::TimedTriage(const runner::Plan &plan, const runner::FailedCase &failed,
                         const Configuration &configuration)
    : failed(failed), configuration(configuration),
      triage(failed.worker.worker, configuration, plan.executable,
             failed.worker.subject.otherDevices),
      best(failed.source.text) {
  constexpr double kShareOfRun = 0.25, kLeastSeconds = 10, kMostSeconds = 180;
  reductionSeconds = totalSeconds = std::numeric_limits<double>::infinity();
  if (plan.seconds) {
    double share = std::clamp(*plan.seconds * kShareOfRun, kLeastSeconds, kMostSeconds);
    double left = *plan.seconds - failed.seconds;
    reductionSeconds = std::min(share, left + runner::kGraceSeconds / 2);
    // A hang is confirmed under the whole time limit.
    totalSeconds =
        std::min(2 * (share + configuration.options.timeoutSeconds), left + runner::kGraceSeconds);
  }
  triage.shouldStop = [this] {
    return wasCutShort |= this->failed.isStopping() || elapsed() > reductionSeconds;
  };
  triage.onProgress = [this](const std::string &smaller) { best = smaller; };
}

double TimedTriage::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Finding TimedTriage::asItStands() const {
  Finding finding;
  finding.result = failed.result;
  const Failure &failure = finding.result.failure;
  finding.key = finding.metAs = signatureOf(finding.result);
  finding.name = llvm::formatv("{0}-{1:x-6}", nameOf(finding.result.verdict),
                               llvm::xxh3_64bits(finding.key) & 0xffffff);
  finding.caseText = failed.source.text;
  finding.reducedText = best;
  if (failure.stage == Stage::Transform) {
    // A smaller program goes with fewer passes, which are not known here.
    finding.reducedText = finding.caseText;
    finding.passOptions = configuration.options;
    if (!configuration.options.transform.empty() && !failure.steps.empty())
      finding.passOptions->transform = llvm::join(failure.steps, ",");
    finding.pass = failure.pass;
  }
  if (!finding.result.failedInExecution() && finding.result.verdict != Verdict::InternalError)
    finding.blame = Blame::Compiler;
  finding.grounds.emplace_back("The time ran out before the failure could be traced. The places "
                               "in its message are those of the case before reduction.");
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  if (auto program = llvm::expectedToOptional(
          input::parseProgram(*context, kReducedName, finding.reducedText))) {
    reducer::KernelOps ops = reducer::kernelOpsOf(**program);
    finding.ops = ops.names;
    finding.opCount = ops.count;
  }
  finding.reductionSeconds = elapsed();
  return finding;
}

llvm::Expected<Finding> TimedTriage::reduce() {
  Finding finding;
  {
    Allowance allowance(totalSeconds - elapsed());
    llvm::Error error = Allowance::isSpent()
                            ? llvm::Error::success()
                            : triage.reduce(failed.source.text, failed.result).moveInto(finding);
    if (error && !Allowance::isSpent())
      return error;
    llvm::consumeError(std::move(error));
    if (Allowance::isSpent()) {
      finding = asItStands();
      wasCutShort = true;
    }
  }
  // If the device died on the way, what was reduced is not the failure.
  failed.worker.doubtDevice();
  if (llvm::Error error = failed.worker.requireLiveDevice())
    return error;
  finding.isUnfinished = wasCutShort;
  finding.origin = failed.source.origin;
  finding.foundAfterSeconds = failed.seconds;
  return finding;
}

llvm::Error TimedTriage::confirm(Finding &finding) {
  Allowance allowance(totalSeconds - elapsed());
  failed.worker.doubtDevice();
  Finding confirmed = finding;
  llvm::Error error = Allowance::isSpent() ? llvm::Error::success() : triage.confirm(confirmed);
  if (!Allowance::isSpent()) {
    finding = std::move(confirmed);
    return error;
  }
  llvm::consumeError(std::move(error));
  finding.isUnfinished = true;
  return llvm::Error::success();
}

void setApartAsUnfinished(Finding &finding) {
  finding.key += " | unfinished";
  finding.formerKey = finding.key;
  finding.name += "-unfinished";
}

} // namespace vksmith::triage
