#include "conformance/process/Worker.h"

#include "conformance/drivers/Complaints.h"
#include "conformance/process/Allowance.h"
#include "conformance/process/Protocol.h"
#include "conformance/process/ResourceLimits.h"
#include "conformance/toolchain/FinishingSteps.h"

namespace vksmith::process {

using drivers::complaintIn;

/// A cold GPU driver can take many seconds to start.
static constexpr double kStartSeconds = 120;

void Worker::stop() {
  child.reset();
  opened.reset();
}

template <typename Asked>
llvm::Expected<typename Asked::Answer> Worker::ask(Asked question, double timeoutSeconds) {
  constexpr size_t kMaxShownBytes = 4000;
  if (Allowance::isSpent())
    return llvm::createStringError(Allowance::kSpent);
  if (!child)
    if (llvm::Error error = Child::spawn(executable, kArgument).moveInto(child))
      return error;
  child->send(wire::encode(Question(std::move(question))));
  // The reference has its step budget instead.
  auto reply =
      child->await({timeoutSeconds, [](Stage stage) { return stage != Stage::Reference; }});
  std::string said = child->takeOutput();
  if (auto *ending = std::get_if<Ending>(&reply)) {
    if (ending->result.failure.reason != Reason::Stated)
      ending->result.failure.notes = llvm::StringRef(said).trim().take_back(kMaxShownBytes);
    stop();
    return conclude(complaintIn(said).value_or(std::move(ending->result)));
  }
  if (std::optional<CheckResult> complaint = complaintIn(said)) {
    stop();
    return conclude(std::move(*complaint));
  }
  // What layers and the loader say is the user's to see.
  // A driver with no hardware warns of that at every start.
  if (!isQuiet && !llvm::StringRef(address.driverFile).contains("/compile-only/"))
    std::fputs(said.c_str(), stderr);
  return decodeReply<typename Asked::Answer>(std::get<std::string>(reply));
}

llvm::Expected<std::vector<runtime::DeviceInfo>> Worker::listDevices() {
  return ask(ListDevices{address}, kStartSeconds);
}

llvm::Expected<runtime::DeviceInfo> Worker::start() {
  if (opened)
    return *opened;
  llvm::Expected<runtime::DeviceInfo> info = ask(OpenDevice{address}, kStartSeconds);
  if (!info)
    return info;
  if (expected && (info->name != expected->name || info->driver != expected->driver))
    return llvm::createStringError(expected->name + " has gone, and " + info->name +
                                   " is in its place");
  opened = expected = *info;
  return info;
}

/// When the process dies, another case may be the cause: one of the same batch, or an earlier one
/// on which a pass corrupted the heap. And a busy machine may be the cause of a timeout.
llvm::Expected<CheckResult> Worker::checkWithPasses(const check::Request &request) {
  auto checkAlone = [&] {
    check::Request alone = request;
    alone.upcoming.clear();
    return checkOnce(alone);
  };
  if (unbatched != 0) {
    --unbatched;
    return checkAlone();
  }
  bool isFresh = !child;
  llvm::Expected<CheckResult> result = checkOnce(request);
  if (!result || child)
    return result;
  bool inAPass = result->failure.stage == Stage::Transform;
  bool mayHaveStalled = result->verdict == Verdict::Timeout && !isFresh;
  if (inAPass ? request.upcoming.empty() && !mayHaveStalled
              : isFresh || result->failure.stage > Stage::Reference)
    return result;
  unbatched = inAPass ? request.upcoming.size() : 0;
  Failure crash = result->failure;
  result = checkAlone();
  if (result && child && !inAPass)
    result->earlierCrash = std::move(crash);
  return result;
}

llvm::Expected<CheckResult> Worker::check(const check::Request &request) {
  llvm::Expected<CheckResult> result =
      request.options.transforms() ? checkWithPasses(request) : checkOnce(request);
  // If one of our own rules is at fault, it fails again.
  if (result && !child && result->failure.pass == toolchain::kFormsStep &&
      !request.skipsOptimizer) {
    check::Request again = request;
    again.skipsOptimizer = true;
    return check(again);
  }
  if (!result || result->verdict != Verdict::InternalError || address.isReference())
    return result;
  // A CPU driver runs kernels in the worker, so a stray write, by this one or an earlier one, can
  // bring down our own code. An evaluation of the SPIR-V shows such a write without making it.
  check::Request evaluating = request;
  if (request.route == check::Route::Driver)
    evaluating.route = check::Route::SpirvEvaluator;
  Failure crash = result->failure;
  result = checkOnce(evaluating);
  if (!result || result->verdict == Verdict::Mismatch)
    return result;
  result = checkOnce(request);
  if (result && result->verdict != Verdict::InternalError)
    result->earlierCrash = std::move(crash);
  return result;
}

llvm::Expected<CheckResult> Worker::checkOnce(const check::Request &request) {
  // A limit on CPU time counts all that a process has done.
  if (child && cpuSecondsOf(child->id()) > cpuSecondsLimit() / 2)
    stop();
  // What earlier cases have left behind must not count against this one.
  if (uint64_t most = Allowance::mebibytes() << 20;
      child && most != 0 && residentBytesOf(child->id()) > most / 2)
    stop();
  if (llvm::Error error = start().takeError())
    return error;
  if (!opened->runsKernels && !request.options.compilesOnly)
    return llvm::createStringError(opened->name + " cannot run a kernel. Give --compile-only");
  llvm::Expected<CheckResult> result = ask(CheckProgram{request}, request.options.timeoutSeconds);
  if (!result)
    return resultOf(result.takeError());
  // A driver that has failed once cannot be trusted with the next case.
  if (result->verdict == Verdict::DeviceLost || result->verdict == Verdict::DriverCrash)
    stop();
  return result;
}

} // namespace vksmith::process
