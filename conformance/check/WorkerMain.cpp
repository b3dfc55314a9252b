#include "conformance/check/Caps.h"
#include "conformance/check/Channel.h"
#include "conformance/check/Checker.h"
#include "conformance/check/Worker.h"

#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace vksmith::check {
namespace {

namespace json = llvm::json;

json::Value complaint(const std::string &aboutDevice) {
  exitIfNearMemoryCap();
  return textToJson(aboutDevice);
}

class Server {
public:
  explicit Server(Progress &progress) : progress(progress) {}

  json::Value answer(const std::vector<std::string> &request) {
    if (request[0] == channel::kCheck && checker) {
      llvm::Expected<CheckOptions> options = json::parse<CheckOptions>(request[3]);
      if (!options)
        return llvm::toString(options.takeError());
      dieWithSupervisor(options->runsCommands());
      CheckResult result = checker->check(request[1], request[2], *options);
      if (result.stage == Stage::Driver)
        exitIfNearMemoryCap();
      return result;
    }
    progress.enter(Stage::Driver);
    if (request[0] == channel::kOpen)
      return open({request[1], request[2]});
    DeviceAddress{request[1], ""}.selectDriver();
    auto devices = runtime::listDevices();
    return devices ? json::Value(*devices) : complaint(devices.error().message);
  }

private:
  json::Value open(const DeviceAddress &address) {
    if (llvm::Error error = openForChecks(address).moveInto(device))
      return complaint(llvm::toString(std::move(error)));
    checker.emplace(device.get(), progress);
    return device ? device->info() : referenceDeviceInfo();
  }

  Progress &progress;
  std::unique_ptr<runtime::Device> device;
  std::optional<Checker> checker;
};

} // namespace

int serveAsWorker() {
  dieWithSupervisor(false);
  // A batch system sends these to every process of a job. Dying of one would look like a crash.
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) {});
  // Crashes are routine here.
  rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  // A compiler that outlived a crash must not hold the socket open.
  fcntl(channel::kSocket, F_SETFD, FD_CLOEXEC);

  void *shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED, channel::kProgress, 0);
  if (shared == MAP_FAILED)
    return kBadInput;
  Progress &progress = *static_cast<Progress *>(shared);
  heedMemoryCap(progress);
  Server server(progress);
  constexpr uint64_t kRequestsPerTrim = 32;
  uint64_t served = 0;
  while (std::optional<std::vector<std::string>> request = channel::receive(channel::kSocket)) {
    std::string reply = llvm::formatv("{0}", server.answer(*request));
    std::fflush(stdout);
    if (!channel::send(channel::kSocket, reply))
      break;
    // The allocator would otherwise keep all that the largest case so far has needed.
    if (++served % kRequestsPerTrim == 0)
      malloc_trim(0);
  }
  return kAllWell;
}

} // namespace vksmith::check
