#include "conformance/process/Guarded.h"

#include "conformance/input/Limits.h"
#include "conformance/process/Channel.h"
#include "conformance/process/Child.h"
#include "conformance/process/Protocol.h"
#include "conformance/process/ResourceLimits.h"

#include "llvm/Support/FormatVariadic.h"

#include <unistd.h>

namespace vksmith::process {
namespace {

namespace limit = input::limit;

/// Empty while the child is within its limits.
std::string excessOf(pid_t child, Stage stage) {
  bool isReading = stage == Stage::Load;
  uint64_t mostBytes = isReading ? limit::kReadingBytes : limit::kRunningBytes;
  if (residentBytesOf(child) > mostBytes)
    return llvm::formatv("{0} takes more than {1} GiB of memory",
                         isReading ? "reading it" : "the program", mostBytes >> 30);
  if (isReading && cpuSecondsOf(child) >= limit::kReadingSeconds)
    return llvm::formatv("reading it takes more than {0} s", limit::kReadingSeconds);
  return "";
}

bool isTimed(Stage stage) {
  return stage == Stage::Transform || stage == Stage::Compile || stage == Stage::Validate;
}

/// A user's own file may be what ended the child.
llvm::Error explain(CheckResult result, const Progress &progress, const std::string &name) {
  Failure &failure = result.failure;
  bool isReading = failure.stage == Stage::Load, isRunning = failure.stage == Stage::Driver;
  if (progress.ranOutOfStack && isReading)
    return conclude(
        Verdict::BadInput, {name},
        llvm::formatv("it nests too deeply to be read; the limit is {0} levels", limit::kNesting));
  if (progress.ranOutOfStack && isRunning)
    return conclude(Verdict::BadInput, {name},
                    "the host code needs more stack than 'ulimit -s' allows");
  if (isReading)
    failure.place = {name};
  if (isRunning)
    failure = {Reason::Stated, "the host code or " + failure.summary() +
                                   ". 'vksmith check' tells whether the program is at fault"};
  return conclude(std::move(result));
}

/// What the child sent, or else its exit status.
llvm::Expected<std::variant<std::string, int>>
guard(const std::string &name, const toolchain::Options &options,
      llvm::function_ref<int(Progress &, int socket)> work) {
  auto child = Child::fork(options.startsProcesses(), [&](Progress &progress, int socket) {
    noteExhaustion(progress);
    return work(progress, socket);
  });
  if (!child)
    return child.takeError();
  auto reply = (*child)->await({options.timeoutSeconds, isTimed, excessOf});
  const auto *ending = std::get_if<Ending>(&reply);
  if (!ending)
    return std::get<std::string>(std::move(reply));
  if (ending->exitStatus)
    return *ending->exitStatus;
  return explain(ending->result, (*child)->progress(), name);
}

} // namespace

llvm::Expected<int> runGuarded(const std::string &name, const toolchain::Options &options,
                               llvm::function_ref<int(Progress &)> work) {
  auto ended = guard(name, options, [&](Progress &progress, int) { return work(progress); });
  if (!ended)
    return ended.takeError();
  const int *status = std::get_if<int>(&*ended);
  if (!status)
    return conclude(Verdict::BadInput, {name}, "the program wrote to a file that is not its own");
  return *status;
}

template <typename Answer>
static llvm::Expected<Answer>
answerGuarded(const std::string &name, const toolchain::Options &options,
              llvm::function_ref<llvm::Expected<Answer>(Progress &)> work) {
  auto ended = guard(name, options, [&](Progress &progress, int socket) {
    channel::send(socket, encodeReply(work(progress)));
    return kAllWell;
  });
  if (!ended)
    return ended.takeError();
  if (const auto *reply = std::get_if<std::string>(&*ended))
    return decodeReply<Answer>(*reply);
  return conclude(Verdict::BadInput, {name}, "MLIR's parser gave up");
}

llvm::Expected<input::Admitted> admitGuarded(const std::string &name, llvm::StringRef text,
                                             const input::InputOptions &options) {
  return answerGuarded<input::Admitted>(
      name, {}, [&](Progress &progress) { return input::admit(name, text, options, progress); });
}

llvm::Expected<std::string>
textGuarded(const std::string &name, const toolchain::Options &options,
            llvm::function_ref<llvm::Expected<std::string>(Progress &)> work) {
  return answerGuarded(name, options, work);
}

} // namespace vksmith::process
