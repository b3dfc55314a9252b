// A long-lived process that checks programs on one device. Whatever crashes or hangs in it
// becomes a verdict, and the next check starts a new one.
#pragma once

#include "conformance/check/Options.h"
#include "conformance/check/Supervision.h"

#include <sys/types.h>

namespace vksmith::check {

/// How a process reaches one device.
struct DeviceAddress {
  /// Replaces VK_DRIVER_FILES unless empty.
  std::string driverFile;
  /// As for runtime::selectDevice, or "reference".
  std::string selector;

  bool isReference() const { return selector == "reference"; }
  /// Points this process's Vulkan loader at the driver.
  void selectDriver() const;
};

class Worker {
public:
  /// `executable` must call `serveAsWorker` when its first argument is `kArgument`. The process
  /// dies with the thread that starts it.
  Worker(std::string executable, DeviceAddress address)
      : executable(std::move(executable)), address(std::move(address)) {}
  ~Worker() { stop(); }
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;

  static constexpr const char *kArgument = "--serve-as-worker";

  /// Starts the process if none runs, and describes the device that it opened.
  llvm::Expected<runtime::DeviceInfo> start();
  /// Makes `start` refuse any other. When a GPU has gone, its address leads to the next device.
  void expectDevice(const runtime::DeviceInfo &device) { expected = device; }
  /// Every device of the address's driver.
  llvm::Expected<std::vector<runtime::DeviceInfo>> listDevices();
  /// Fails only if no process can be started.
  llvm::Expected<CheckResult> check(llvm::StringRef name, llvm::StringRef text,
                                    const CheckOptions &options);
  void stop();
  /// 0 while none runs.
  pid_t processId() const { return process; }

  /// Drops what the process prints, unless it crashes. Some of upstream's patterns dump ops.
  bool isQuiet = false;

private:
  llvm::Error spawn();
  llvm::Expected<CheckResult> checkOnce(llvm::StringRef name, llvm::StringRef text,
                                        const CheckOptions &options);
  /// Concludes a crash or a timeout if no reply comes.
  llvm::Expected<llvm::json::Value> ask(llvm::ArrayRef<std::string> request, double timeoutSeconds);
  bool awaitReply(StepTimer &timer) const;
  CheckResult describeExit() const;
  /// Stops the process, and adds its last words to `result`.
  llvm::Error endWith(CheckResult result);
  std::string takeOutput() const;

  std::string executable;
  DeviceAddress address;
  std::optional<runtime::DeviceInfo> opened, expected;
  pid_t process = 0;
  int socket = -1, output = -1;
  Progress *progress = nullptr;
};

/// The worker's side. Returns its exit status once the supervisor has gone.
int serveAsWorker();

} // namespace vksmith::check
