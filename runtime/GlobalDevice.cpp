#include "runtime/GlobalDevice.h"

#include "runtime/Allocations.h"

#include "vksmith/runtime.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace vksmith::runtime {
namespace {

std::atomic<void (*)(int, const char *)> errorHandler;

DeviceOptions &globalOptions() {
  const char *selector = std::getenv("VKSMITH_DEVICE");
  static DeviceOptions options{.selector = selector ? selector : ""};
  return options;
}

void printTiming(std::string_view kernel, const LaunchTiming &timing) {
  std::string shader = "unknown";
  if (timing.shaderMicroseconds)
    shader = std::to_string(*timing.shaderMicroseconds) + " us";
  std::fprintf(stderr, "launch %s: shader %s, submit %f us, wait %f us\n",
               std::string(kernel).c_str(), shader.c_str(), timing.submitMicroseconds,
               timing.waitMicroseconds);
}

TimingPrinter timingPrinter = printTiming;

Result<LaunchReport> launchOnWholeAllocations(Device &device, const Launch &launch) {
  std::optional<Launch> whole;
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    if (size_t reach = bytesToEndOfAllocation(launch.buffers[i].data);
        reach > launch.buffers[i].size) {
      if (!whole)
        whole = launch;
      whole->buffers[i].size = reach;
    }
  }
  Result<LaunchReport> result = device.launch(whole ? *whole : launch);
  // So bound, they may be too large for the device, or overlap where it cannot align them.
  if (whole && !result && result.error().kind == Error::Kind::Unsupported)
    return device.launch(launch);
  return result;
}

} // namespace

void configureGlobalDevice(const DeviceOptions &options) { globalOptions() = options; }

void timeLaunchesWith(TimingPrinter printer) {
  globalOptions().timeLaunches = true;
  timingPrinter = printer;
}

Device *globalDevice() {
  // Never destroyed: at exit the driver may be gone before our destructors run.
  static auto *opened = new Result<std::unique_ptr<Device>>(Device::open(globalOptions()));
  if (*opened)
    return (**opened).get();
  report(opened->error());
  return nullptr;
}

int exitStatusOf(Error::Kind kind) {
  if (kind == Error::Kind::Unsupported)
    return 77;
  return kind == Error::Kind::BadInput || kind == Error::Kind::NoDevice ? 2 : 1;
}

bool report(const MaybeError &error) {
  if (!error)
    return false;
  if (auto *handler = errorHandler.load()) {
    handler(exitStatusOf(error->kind), error->message.c_str());
    return true;
  }
  std::fflush(stdout);
  std::fprintf(stderr, "vksmith: error: %s\n", error->message.c_str());
  std::_Exit(exitStatusOf(error->kind));
}

void launchAndPrint(const Launch &launch) {
  Device *device = globalDevice();
  if (!device)
    return;
  auto failWith = [&](Error::Kind kind, const std::string &message) {
    report(Error{kind, "kernel '" + std::string(launch.entryPoint) + "': " + message});
  };
  Result<LaunchReport> result = launchOnWholeAllocations(*device, launch);
  if (!result) {
    failWith(result.error().kind, result.error().message);
    return;
  }
  if (const std::optional<LaunchTiming> &timing = result->timing)
    timingPrinter(launch.entryPoint, *timing);
  for (const PrintRecord &record : result->prints) {
    if (record.isFailedAssertion) {
      PrintRecord where{" in thread (%u, %u, %u) of block (%u, %u, %u)", record.arguments};
      failWith(Error::Kind::AssertionFailed,
               "assertion failed: " + record.format +
                   (record.place.empty() ? "" : ", at " + record.place) +
                   (record.arguments.empty() ? "" : formatRecord(where)));
      return;
    }
    std::fputs(formatRecord(record).c_str(), stdout);
  }
}

} // namespace vksmith::runtime

void vksmithSetErrorHandler(void (*handler)(int, const char *)) {
  vksmith::runtime::errorHandler = handler;
}
