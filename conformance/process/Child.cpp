#include "conformance/process/Child.h"

#include "conformance/process/Allowance.h"
#include "conformance/process/Channel.h"
#include "conformance/process/ProgressLine.h"
#include "conformance/process/ResourceLimits.h"
#include "support/Command.h"
#include "support/Debug.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vksmith::process {
namespace {

using Clock = std::chrono::steady_clock;

/// The descriptors that a spawned child finds.
constexpr int kSocket = 3, kMemory = 4;

/// Clear of the numbers that the child's descriptors are given.
int moveUp(int descriptor) {
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, kMemory + 1);
  close(descriptor);
  return moved;
}

void *mapProgress(int memory) {
  return mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE,
              MAP_SHARED | (memory < 0 ? MAP_ANONYMOUS : 0), memory, 0);
}

void closeIfOpen(int &descriptor) {
  if (descriptor >= 0)
    close(std::exchange(descriptor, -1));
}

llvm::Error cannotStart(int code) {
  return llvm::createStringError("cannot start a worker process: " + llvm::sys::StrError(code));
}

Ending overLimit(std::string which) {
  return {{Verdict::BadInput, {Reason::Stated, std::move(which)}}};
}

/// A pass that takes so much is in an endless loop. A driver may just need more.
Ending outgrown(const Progress &progress, uint64_t mebibytes) {
  if (progress.stage == Stage::Transform)
    return {progress.cutShort(Reason::OutgrewMemory, std::to_string(mebibytes))};
  return {{Verdict::Unsupported,
           {Reason::Stated, llvm::formatv("it needs more than {0} MiB of memory", mebibytes)}}};
}

} // namespace

llvm::Error Child::connect(bool outlastsExec) {
  std::array<int, 2> sockets = {-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
    return cannotStart(errno);
  socket = sockets[0];
  theirs.socket = moveUp(sockets[1]);
  // Only if need be, since a file counts against 'ulimit -f'.
  if (outlastsExec) {
    theirs.memory = moveUp(memfd_create("progress", MFD_CLOEXEC));
    if (ftruncate(theirs.memory, sizeof(Progress)) != 0)
      return cannotStart(errno);
  }
  void *mapped = mapProgress(theirs.memory);
  if (mapped == MAP_FAILED)
    return cannotStart(errno);
  shared = new (mapped) Progress;
  if (std::string name = newScratchFolder(); name.size() <= Progress::Name::kMaxLength)
    shared->scratchFolder.set(scratchFolder = name);
  return llvm::Error::success();
}

void Child::closeTheirs() {
  closeIfOpen(theirs.socket);
  closeIfOpen(theirs.memory);
}

llvm::Expected<std::unique_ptr<Child>> Child::spawn(std::string executable, std::string argument) {
  std::unique_ptr<Child> child(new Child);
  if (llvm::Error error = child->connect(/*outlastsExec=*/true))
    return error;
  child->output = moveUp(memfd_create("output", MFD_CLOEXEC));
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (auto [from, to] : {std::pair{child->theirs.socket, kSocket},
                          {child->theirs.memory, kMemory},
                          {child->output, STDOUT_FILENO},
                          {child->output, STDERR_FILENO}})
    posix_spawn_file_actions_adddup2(&files, from, to);
  // In a group of its own, Ctrl-C passes it by, and one kill reaches any compiler it started.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::array<char *, 3> arguments = {executable.data(), argument.data(), nullptr};
  int code = posix_spawn(&child->process, executable.c_str(), &files, &attributes, arguments.data(),
                         environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  child->closeTheirs();
  if (code != 0)
    return cannotStart(code);
  VKSMITH_LOG("process", "started " << child->process);
  return child;
}

llvm::Expected<std::unique_ptr<Child>> Child::fork(bool startsProcesses,
                                                   llvm::function_ref<int(Progress &, int)> work) {
  std::unique_ptr<Child> child(new Child);
  if (llvm::Error error = child->connect(/*outlastsExec=*/false))
    return error;
  llvm::outs().flush();
  child->process = ::fork();
  if (child->process < 0)
    return cannotStart(errno);
  if (child->process == 0) {
    dieWithSupervisor(startsProcesses && setpgid(0, 0) == 0);
    std::_Exit(work(*child->shared, child->theirs.socket));
  }
  child->closeTheirs();
  return child;
}

Child::~Child() {
  if (process > 0) {
    kill(getpgid(process) == process ? -process : process, SIGKILL);
    // A process that is stuck inside a kernel driver outlasts any signal.
    constexpr int kPatienceMilliseconds = 10'000;
    for (int i = 0; i < kPatienceMilliseconds && waitpid(process, nullptr, WNOHANG) == 0; ++i)
      poll(nullptr, 0, 1);
  }
  if (!scratchFolder.empty())
    std::ignore = llvm::sys::fs::remove_directories(scratchFolder);
  closeTheirs();
  closeIfOpen(socket);
  closeIfOpen(output);
  if (shared)
    munmap(shared, sizeof(Progress));
}

void Child::send(llvm::StringRef message) const { channel::send(socket, message); }

std::string Child::takeOutput() const {
  std::string text(std::max<off_t>(lseek(output, 0, SEEK_CUR), 0), '\0');
  if (!text.empty() &&
      (pread(output, text.data(), text.size(), 0) < 0 || ftruncate(output, 0) != 0))
    text.clear();
  lseek(output, 0, SEEK_SET);
  return text;
}

Ending Child::overLimitOr(const Ending &ending) const {
  std::string limit = resourceLimitMetBy(process, *shared);
  VKSMITH_LOG("process", process << ": " << (limit.empty() ? ending.result.message() : limit));
  return limit.empty() ? ending : overLimit(limit);
}

Ending Child::describeEnd() const {
  siginfo_t end = {};
  llvm::sys::RetryAfterSignal(-1, waitid, P_PID, process, &end, WEXITED | WNOWAIT);
  if (end.si_code != CLD_EXITED)
    return overLimitOr({shared->cutShort(Reason::Crashed, strsignal(end.si_status))});
  Ending exit{shared->cutShort(Reason::Exited, std::to_string(end.si_status)), end.si_status};
  return shared->ranOutOfMemory ? overLimitOr(exit) : exit;
}

std::variant<std::string, Ending> Child::await(const Budget &budget) const {
  constexpr int kPollMilliseconds = 20;
  constexpr uint64_t kMostWrittenMebibytes = 128;
  uint64_t step = shared->steps;
  ProgressLine line;
  Clock::time_point stepStart = Clock::now();
  for (pollfd reply{socket, POLLIN, 0}; poll(&reply, 1, kPollMilliseconds) <= 0;) {
    line.update(*shared);
    Stage stage = shared->stage;
    if (std::string excess = budget.excessOf ? budget.excessOf(process, stage) : "";
        !excess.empty())
      return overLimit(excess);
    if (Allowance::isSpent())
      return overLimit(Allowance::kSpent);
    if (uint64_t most = Allowance::mebibytes(); most != 0 && residentBytesOf(process) > most << 20)
      return outgrown(*shared, most);
    if (largestFileIn(scratchFolder) > kMostWrittenMebibytes << 20)
      return Ending{shared->cutShort(Reason::Flooded, std::to_string(kMostWrittenMebibytes))};
    if (shared->steps != step || !budget.isTimed(stage)) {
      step = shared->steps;
      stepStart = Clock::now();
    }
    if (std::chrono::duration<double>(Clock::now() - stepStart).count() > budget.stepSeconds)
      return overLimitOr(
          {shared->cutShort(Reason::TimedOut, llvm::formatv("{0}", budget.stepSeconds))});
  }
  if (std::optional<std::string> message = channel::receive(socket))
    return std::move(*message);
  return describeEnd();
}

std::optional<Parent> attach() {
  // A compiler that outlived a crash must not hold the socket open.
  fcntl(kSocket, F_SETFD, FD_CLOEXEC);
  void *mapped = mapProgress(kMemory);
  if (mapped == MAP_FAILED)
    return std::nullopt;
  return Parent{*static_cast<Progress *>(mapped), kSocket};
}

void dieWithSupervisor(bool mayHaveChildren) {
  // Only SIGKILL is sure to end a process that hangs in a driver, but it spares the children.
  std::signal(SIGRTMIN, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, mayHaveChildren ? SIGRTMIN : SIGKILL);
}

} // namespace vksmith::process
