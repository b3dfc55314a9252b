#include "conformance/runner/MonitoredWorker.h"

#include "conformance/input/TrivialProgram.h"
#include "conformance/process/Allowance.h"
#include "conformance/transform/Pipeline.h"

#include "llvm/Support/FormatVariadic.h"

#include <thread>

namespace vksmith::runner {
namespace {

bool upsetTheDevice(const CheckResult &result) {
  switch (result.verdict) {
  case Verdict::DriverCrash:
  case Verdict::DeviceLost:
    return true;
  case Verdict::Timeout:
    return result.failure.stage == Stage::Driver;
  case Verdict::Pass:
  case Verdict::Mismatch:
  case Verdict::InvalidSpirv:
  case Verdict::CompilerCrash:
  case Verdict::Unsupported:
  case Verdict::InvalidIr:
  case Verdict::Untouched:
  case Verdict::Undefined:
  case Verdict::InternalError:
  case Verdict::BadInput:
    return false;
  }
  llvm_unreachable("every verdict is handled");
}

} // namespace

MonitoredWorker::MonitoredWorker(const std::string &executable, const Subject &subject)
    : worker(executable, subject.address), subject(subject) {
  worker.isQuiet = subject.configuration.toolchain()->traits().isNoisy ||
                   subject.configuration.options.transform == transform::kRandom;
  worker.expectDevice(subject.configuration.device);
}

std::string MonitoredWorker::probe() {
  constexpr double kLeastSeconds = 10;
  toolchain::Options options;
  options.compilesOnly = subject.configuration.options.compilesOnly;
  options.timeoutSeconds = std::max(subject.configuration.options.timeoutSeconds, kLeastSeconds);
  llvm::Expected<CheckResult> result =
      worker.check({"probe.mlir", input::kTrivialProgram, options});
  if (!result)
    return llvm::toString(result.takeError());
  return upsetTheDevice(*result) ? result->message() : "";
}

llvm::Error MonitoredWorker::requireLiveDevice() {
  constexpr int kPauseSeconds[] = {0, 1, 2, 4};
  if (!isInDoubt)
    return llvm::Error::success();
  std::string trouble;
  for (int pause : kPauseSeconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(
        std::clamp<double>(process::Allowance::secondsLeft(), 0, pause)));
    trouble = probe();
    if (process::Allowance::isSpent())
      return llvm::Error::success();
    isInDoubt = !trouble.empty();
    if (!isInDoubt)
      return llvm::Error::success();
    worker.stop();
  }
  std::string why = llvm::formatv(
      "{0} stays dead: a trivial kernel failed in {1} new processes, the last time with: {2}",
      subject.configuration.device.name, std::size(kPauseSeconds), trouble);
  return conclude({Verdict::DeviceLost, {Reason::Stated, why}});
}

llvm::Expected<CheckResult> MonitoredWorker::check(const check::Request &request) {
  if (!isInDoubt)
    isInDoubt = llvm::errorToBool(worker.start().takeError());
  if (llvm::Error error = requireLiveDevice())
    return error;
  llvm::Expected<CheckResult> result = worker.check(request);
  isInDoubt = !result || upsetTheDevice(*result);
  return result;
}

} // namespace vksmith::runner
