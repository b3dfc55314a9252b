// The one supervisor: a child process that may crash, hang or eat all memory, and how it ended.
#pragma once

#include "conformance/verdict/Progress.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <sys/types.h>
#include <variant>

namespace vksmith::process {

struct Budget {
  /// For each step of a stage that `isTimed`.
  double stepSeconds = 0;
  bool (*isTimed)(Stage) = nullptr;
  /// Optional. Says which other limit the child has passed, if any.
  std::string (*excessOf)(pid_t, Stage) = nullptr;
};

struct Ending {
  /// A crash, a timeout, an exit, or bad input where the child met a limit.
  CheckResult result;
  /// If it ended of its own accord, and within its limits.
  std::optional<int> exitStatus = {};
};

class Child {
public:
  /// Runs a program that calls `attach`, and keeps what it prints. The child dies with the thread
  /// that starts it.
  static llvm::Expected<std::unique_ptr<Child>> spawn(std::string executable, std::string argument);
  /// Runs `work` in a copy of this process, with the same streams. It returns the exit status.
  static llvm::Expected<std::unique_ptr<Child>>
  fork(bool startsProcesses, llvm::function_ref<int(Progress &, int socket)> work);
  /// Kills it, and any process that it started, and removes their files.
  ~Child();
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;

  /// A child that has gone shows in `await`.
  void send(llvm::StringRef message) const;
  /// Its next message or, if none comes, its end. After that it is only fit to be destroyed.
  std::variant<std::string, Ending> await(const Budget &budget) const;
  /// What a spawned child has printed since the last call.
  std::string takeOutput() const;

  pid_t id() const { return process; }
  const Progress &progress() const { return *shared; }

private:
  Child() = default;
  /// Sets up the socket and the shared memory, and keeps the child's ends in `theirs`.
  llvm::Error connect(bool outlastsExec);
  void closeTheirs();
  Ending overLimitOr(const Ending &ending) const;
  Ending describeEnd() const;

  pid_t process = 0;
  int socket = -1, output = -1;
  struct {
    int socket = -1, memory = -1;
  } theirs;
  Progress *shared = nullptr;
  std::string scratchFolder;
};

/// A spawned child's side.
struct Parent {
  Progress &progress;
  int socket;
};
/// Empty if no supervisor started this process.
std::optional<Parent> attach();

/// For the child. One that may have children must lead its process group, which dies with it.
void dieWithSupervisor(bool mayHaveChildren);

} // namespace vksmith::process
