#include "fuzz/campaign/Station.h"

#include <thread>

namespace vksmith::campaign {
namespace {

using check::Verdict;

constexpr const char *kTrivialProgram = R"(
func.func @main() {
  %one = arith.constant 1 : index
  %out = memref.alloc() : memref<1xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    memref.store %one, %out[%tx] : memref<1xindex>
    gpu.terminator
  }
  return
})";

bool upsetTheDevice(const check::CheckResult &result) {
  return result.verdict == Verdict::DriverCrash || result.verdict == Verdict::DeviceLost ||
         (result.verdict == Verdict::Timeout && result.stage == check::Stage::Driver);
}

} // namespace

Station::Station(const std::string &executable, const Subject &subject)
    : worker(executable, subject.address), subject(subject) {
  worker.isQuiet = !subject.setting.options.testsOwnPipeline();
  worker.expectDevice(subject.setting.device);
}

std::string Station::probe() {
  constexpr double kLeastSeconds = 10;
  check::CheckOptions options;
  options.timeoutSeconds = std::max(subject.setting.options.timeoutSeconds, kLeastSeconds);
  llvm::Expected<check::CheckResult> result = worker.check("probe.mlir", kTrivialProgram, options);
  if (!result)
    return llvm::toString(result.takeError());
  return upsetTheDevice(*result) ? result->message : "";
}

llvm::Error Station::requireLiveDevice() {
  constexpr int kPauseSeconds[] = {0, 1, 2, 4};
  if (!isInDoubt)
    return llvm::Error::success();
  std::string trouble;
  for (int pause : kPauseSeconds) {
    std::this_thread::sleep_for(std::chrono::seconds(pause));
    trouble = probe();
    isInDoubt = !trouble.empty();
    if (!isInDoubt)
      return llvm::Error::success();
    worker.stop();
  }
  return check::conclude(Verdict::DeviceLost, subject.setting.device.name +
                                                  " stays dead: a trivial kernel failed in " +
                                                  llvm::Twine(std::size(kPauseSeconds)) +
                                                  " new processes, the last time with: " + trouble);
}

llvm::Expected<check::CheckResult> Station::check(llvm::StringRef name, llvm::StringRef text,
                                                  const check::CheckOptions &options) {
  if (!isInDoubt)
    isInDoubt = llvm::errorToBool(worker.start().takeError());
  if (llvm::Error error = requireLiveDevice())
    return error;
  llvm::Expected<check::CheckResult> result = worker.check(name, text, options);
  isInDoubt = !result || upsetTheDevice(*result);
  return result;
}

} // namespace vksmith::campaign
