#include "conformance/check/Worker.h"

#include "conformance/check/Caps.h"
#include "conformance/check/Channel.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vksmith::check {
namespace {

/// A cold GPU driver can take many seconds to start.
constexpr double kStartSeconds = 120;

template <typename T>
llvm::Expected<T> decode(llvm::Expected<llvm::json::Value> reply) {
  if (!reply)
    return reply.takeError();
  if (std::optional<llvm::StringRef> complaint = reply->getAsString())
    return llvm::createStringError(*complaint);
  T value;
  llvm::json::Path::Root root;
  if (!fromJSON(*reply, value, root))
    return root.getError();
  return value;
}

/// Clear of the numbers that the child's descriptors are given.
int moveUp(int descriptor) {
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, channel::kProgress + 1);
  close(descriptor);
  return moved;
}

} // namespace

void DeviceAddress::selectDriver() const {
  if (!driverFile.empty())
    setenv("VK_DRIVER_FILES", driverFile.c_str(), 1);
}

llvm::Error Worker::spawn() {
  auto failure = [&](int code) {
    stop();
    return llvm::createStringError("cannot start a worker process: " + llvm::sys::StrError(code));
  };
  std::array<int, 2> sockets = {-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    return failure(errno);
  socket = sockets[0];
  output = moveUp(memfd_create("output", MFD_CLOEXEC));
  int theirs = moveUp(sockets[1]), shared = moveUp(memfd_create("progress", MFD_CLOEXEC));
  void *mapped =
      ftruncate(shared, sizeof(Progress)) == 0
          ? mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED, shared, 0)
          : MAP_FAILED;
  int code = errno;
  if (mapped != MAP_FAILED) {
    progress = new (mapped) Progress;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (auto [from, to] : {std::pair{theirs, channel::kSocket},
                            {shared, channel::kProgress},
                            {output, STDOUT_FILENO},
                            {output, STDERR_FILENO}})
      posix_spawn_file_actions_adddup2(&files, from, to);
    // In a group of its own, Ctrl-C passes it by, and one kill reaches any compiler it started.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    std::string argument = kArgument;
    std::array<char *, 3> arguments = {executable.data(), argument.data(), nullptr};
    code =
        posix_spawn(&process, executable.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
  }
  close(theirs);
  close(shared);
  return progress && code == 0 ? llvm::Error::success() : llvm::Error(failure(code));
}

void Worker::stop() {
  if (process > 0) {
    kill(-process, SIGKILL);
    // A process that is stuck inside a kernel driver outlasts any signal.
    constexpr int kPatienceMilliseconds = 10'000;
    for (int i = 0; i < kPatienceMilliseconds && waitpid(process, nullptr, WNOHANG) == 0; ++i)
      poll(nullptr, 0, 1);
  }
  for (int *descriptor : {&socket, &output})
    if (*descriptor >= 0)
      close(std::exchange(*descriptor, -1));
  if (progress)
    munmap(std::exchange(progress, nullptr), sizeof(Progress));
  process = 0;
  opened.reset();
}

std::string Worker::takeOutput() const {
  std::string text(std::max<off_t>(lseek(output, 0, SEEK_CUR), 0), '\0');
  if (!text.empty() &&
      (pread(output, text.data(), text.size(), 0) < 0 || ftruncate(output, 0) != 0))
    text.clear();
  lseek(output, 0, SEEK_SET);
  return text;
}

bool Worker::awaitReply(StepTimer &timer) const {
  constexpr int kPollMilliseconds = 50;
  for (pollfd reply{socket, POLLIN, 0}; poll(&reply, 1, kPollMilliseconds) <= 0;)
    if (timer.isOverdue())
      return false;
  return true;
}

CheckResult Worker::describeExit() const {
  siginfo_t end = {};
  waitid(P_PID, process, &end, WEXITED | WNOWAIT);
  return describeCrash(*progress, end.si_code == CLD_EXITED
                                      ? "exited with status " + std::to_string(end.si_status)
                                      : std::string("crashed: ") + strsignal(end.si_status));
}

llvm::Error Worker::endWith(CheckResult result) {
  constexpr size_t kMaxShownBytes = 4000;
  if (std::string cap = capMetBy(process, *progress); !cap.empty())
    result = {Verdict::BadInput, cap};
  else if (std::string said = takeOutput(); !said.empty())
    result.message += "\n" + llvm::StringRef(said).trim().take_back(kMaxShownBytes).str();
  stop();
  return llvm::make_error<Concluded>(std::move(result));
}

llvm::Expected<llvm::json::Value> Worker::ask(llvm::ArrayRef<std::string> request,
                                              double timeoutSeconds) {
  if (process == 0)
    if (llvm::Error error = spawn())
      return error;
  if (channel::send(socket, request))
    if (StepTimer timer(*progress, timeoutSeconds); !awaitReply(timer))
      return endWith(timer.describeTimeout());
  std::optional<std::vector<std::string>> reply = channel::receive(socket);
  if (!reply || reply->empty())
    return endWith(describeExit());
  // What layers and the loader say is the user's to see.
  if (std::string said = takeOutput(); !isQuiet)
    std::fputs(said.c_str(), stderr);
  return llvm::json::parse(reply->front());
}

llvm::Expected<std::vector<runtime::DeviceInfo>> Worker::listDevices() {
  return decode<std::vector<runtime::DeviceInfo>>(
      ask({channel::kList, address.driverFile}, kStartSeconds));
}

llvm::Expected<runtime::DeviceInfo> Worker::start() {
  if (opened)
    return *opened;
  auto info = decode<runtime::DeviceInfo>(
      ask({channel::kOpen, address.driverFile, address.selector}, kStartSeconds));
  if (!info)
    return info;
  if (expected && (info->name != expected->name || info->driver != expected->driver))
    return llvm::createStringError(expected->name + " has gone, and " + info->name +
                                   " is in its place");
  opened = expected = *info;
  return info;
}

llvm::Expected<CheckResult> Worker::check(llvm::StringRef name, llvm::StringRef text,
                                          const CheckOptions &options) {
  llvm::Expected<CheckResult> result = checkOnce(name, text, options);
  if (!result || result->verdict != Verdict::InternalError || address.isReference())
    return result;
  // A CPU driver runs kernels in the worker, so a stray write, by this one or an earlier one, can
  // bring down our own code. An evaluation of the SPIR-V shows such a write without making it.
  CheckOptions evaluating = options;
  evaluating.evaluatesSpirv = true;
  result = checkOnce(name, text, evaluating);
  if (!result || result->verdict == Verdict::Mismatch)
    return result;
  return checkOnce(name, text, options);
}

llvm::Expected<CheckResult> Worker::checkOnce(llvm::StringRef name, llvm::StringRef text,
                                              const CheckOptions &options) {
  // A cap on CPU time counts all that a process has done.
  if (process > 0 && cpuSecondsOf(process) > cpuSecondsCap() / 2)
    stop();
  if (llvm::Error error = start().takeError())
    return error;
  auto result = decode<CheckResult>(
      ask({channel::kCheck, name.str(), text.str(), llvm::formatv("{0}", toJSON(options))},
          options.timeoutSeconds));
  if (!result)
    return resultOf(result.takeError());
  // A driver that has failed once cannot be trusted with the next case.
  if (result->verdict == Verdict::DeviceLost || result->verdict == Verdict::DriverCrash)
    stop();
  return result;
}

} // namespace vksmith::check
