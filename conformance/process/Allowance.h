// A limit on the time and memory of all the workers that one thread waits for.
#pragma once

#include <chrono>
#include <cstdint>

namespace vksmith::process {

/// It holds in the thread that makes it, until it is destroyed. An inner one can only tighten the
/// limits. Once the time is spent, every check ends at once as bad input, and so says nothing.
class Allowance {
public:
  /// `seconds` may be infinite. `mebibytes` is for one worker, and 0 sets no limit.
  explicit Allowance(double seconds, uint64_t mebibytes = 0);
  ~Allowance();
  Allowance(const Allowance &) = delete;
  Allowance &operator=(const Allowance &) = delete;

  static double secondsLeft();
  static bool isSpent() { return secondsLeft() <= 0; }
  /// 0 if there is no limit.
  static uint64_t mebibytes();

  static constexpr const char *kSpent = "--time ran out before the case had finished";

private:
  const Allowance *outer;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  double seconds;
  uint64_t memory;
};

} // namespace vksmith::process
