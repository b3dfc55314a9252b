// A long-lived process that checks programs on one device. Whatever crashes or hangs in it
// becomes a verdict, and the next check starts a new one.
#pragma once

#include "conformance/check/Request.h"
#include "conformance/drivers/DeviceAddress.h"
#include "conformance/process/Child.h"

namespace vksmith::process {

class Worker {
public:
  /// `executable` must call `serveAsWorker` when its first argument is `kArgument`. The process
  /// dies with the thread that starts it.
  Worker(std::string executable, drivers::DeviceAddress address)
      : executable(std::move(executable)), address(std::move(address)) {}

  static constexpr const char *kArgument = "--serve-as-worker";

  /// Starts the process if none runs, and describes the device that it opened.
  llvm::Expected<runtime::DeviceInfo> start();
  /// Makes `start` refuse any other. When a GPU has gone, its address leads to the next device.
  void expectDevice(const runtime::DeviceInfo &device) { expected = device; }
  /// Every device of the address's driver.
  llvm::Expected<std::vector<runtime::DeviceInfo>> listDevices();
  /// Fails only if no process can be started.
  llvm::Expected<CheckResult> check(const check::Request &request);
  void stop();
  /// 0 while none runs.
  pid_t processId() const { return child ? child->id() : 0; }

  /// Drops what the process prints, unless it crashes.
  bool isQuiet = false;

private:
  llvm::Expected<CheckResult> checkOnce(const check::Request &request);
  llvm::Expected<CheckResult> checkWithPasses(const check::Request &request);
  /// Concludes a crash or a timeout if no reply comes.
  template <typename Asked>
  llvm::Expected<typename Asked::Answer> ask(Asked question, double timeoutSeconds);

  std::string executable;
  drivers::DeviceAddress address;
  std::optional<runtime::DeviceInfo> opened, expected;
  std::unique_ptr<Child> child;
  /// How many requests are left of a batch that hung.
  size_t unbatched = 0;
};

} // namespace vksmith::process
