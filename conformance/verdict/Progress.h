// What a worker is doing, in memory that its supervisor can read after a crash or during a hang.
#pragma once

#include "conformance/verdict/CheckResult.h"

#include <array>
#include <atomic>

namespace vksmith {

struct Progress {
  class Name {
  public:
    static constexpr size_t kMaxLength = 1024;
    void set(std::string_view text) { length = text.copy(bytes.data(), bytes.size()); }
    std::string str() const { return {bytes.data(), std::min(length, bytes.size())}; }

  private:
    std::array<char, kMaxLength> bytes = {};
    size_t length = 0;
  };

  void enter(Stage next) {
    stage = next;
    pass.set("");
    pattern.set("");
    isVerifying = false;
    ++steps;
  }

  /// The result of a check whose process crashed, exited or timed out here.
  CheckResult cutShort(Reason how, std::string detail) const;

  std::atomic<Stage> stage = Stage::Load;
  /// Each step has a time limit of its own.
  std::atomic<uint64_t> steps = 0;
  /// Of the launch that the reference is running.
  std::atomic<uint64_t> blocksDone = 0, blocks = 0;
  Name pass, pattern;
  /// A line for each of Failure::steps and of Failure::frames.
  Name transformSteps, frames;
  /// Where commands keep their files, for the supervisor to clear up after a kill. Empty with no
  /// supervisor.
  Name scratchFolder;
  std::atomic<bool> ranOutOfMemory = false, ranOutOfStack = false;
  /// A pass has ended, and its result is being verified.
  std::atomic<bool> isVerifying = false;
};

} // namespace vksmith
