// How far the reference has come with a long launch, on a terminal.
#pragma once

#include "conformance/verdict/Progress.h"

#include <chrono>

namespace vksmith::process {

/// It shows once a wait has lasted a second, and is wiped when it goes.
class ProgressLine {
public:
  /// For a command that waits for one child at a time. Does nothing unless standard error is a
  /// terminal.
  static void enable();

  ProgressLine() = default;
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine() { show(""); }

  void update(const Progress &progress);

private:
  void show(std::string line);

  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  std::string shown;
};

} // namespace vksmith::process
