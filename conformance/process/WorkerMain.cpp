#include "conformance/process/WorkerMain.h"

#include "conformance/check/Checker.h"
#include "conformance/process/Channel.h"
#include "conformance/process/CrashFrames.h"
#include "conformance/process/Protocol.h"
#include "conformance/process/ResourceLimits.h"
#include "conformance/process/Worker.h"
#include "support/Debug.h"

#include <csignal>
#include <malloc.h>
#include <sys/resource.h>

namespace vksmith::process {
namespace {

class Server {
public:
  Server(Progress &progress, executor::LaunchHook launch)
      : progress(progress), launch(std::move(launch)) {}

  llvm::Expected<ListDevices::Answer> answer(const ListDevices &question) {
    progress.enter(Stage::Driver);
    question.driver.selectDriver();
    auto devices = runtime::listDevices();
    if (devices)
      return *devices;
    exitIfNearMemoryLimit();
    return llvm::createStringError(devices.error().message);
  }

  llvm::Expected<OpenDevice::Answer> answer(const OpenDevice &question) {
    progress.enter(Stage::Driver);
    if (llvm::Error error = openForChecks(question.address).moveInto(device)) {
      exitIfNearMemoryLimit();
      return error;
    }
    checker.emplace(device.get(), progress, check::Hooks{.launch = launch});
    return device ? device->info() : drivers::referenceDeviceInfo();
  }

  llvm::Expected<CheckProgram::Answer> answer(CheckProgram &question) {
    VKSMITH_ASSERT(checker, "a device is opened before the first check");
    check::Request &request = question.request;
    if (llvm::Error error = toolchain::fromArguments(question.arguments).moveInto(request.options))
      return error;
    dieWithSupervisor(request.options.startsProcesses());
    recordFramesOnCrash(progress);
    CheckResult result = checker->check(request);
    if (result.failure.stage == Stage::Driver)
      exitIfNearMemoryLimit();
    return result;
  }

private:
  Progress &progress;
  executor::LaunchHook launch;
  std::unique_ptr<runtime::Device> device;
  std::optional<check::Checker> checker;
};

} // namespace

int serveAsWorker(const executor::LaunchHook &launch) {
  dieWithSupervisor(false);
  // A batch system sends these to every process of a job. Dying of one would look like a crash.
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) {});
  // Crashes are routine here.
  rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);

  std::optional<Parent> parent = attach();
  if (!parent)
    return kBadInput;
  heedMemoryLimit(parent->progress);
  Server server(parent->progress, launch);
  constexpr uint64_t kRequestsPerTrim = 32;
  uint64_t served = 0;
  while (std::optional<std::string> message = channel::receive(parent->socket)) {
    std::optional<Question> question = wire::decode<Question>(*message);
    if (!question)
      return kBadInput;
    std::string reply =
        std::visit([&](auto &asked) { return encodeReply(server.answer(asked)); }, *question);
    std::fflush(stdout);
    if (!channel::send(parent->socket, reply))
      break;
    // The allocator would otherwise keep all that the largest case so far has needed.
    if (++served % kRequestsPerTrim == 0)
      malloc_trim(0);
  }
  return kAllWell;
}

} // namespace vksmith::process
