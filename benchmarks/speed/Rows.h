// The rows of the speed table. Each runs in a process of its own, and throws if a value is wrong.
#pragma once

#include "runtime/DeviceInfo.h"

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace vksmith::speed {

struct Settings {
  runtime::DeviceInfo device;
  /// As for runtime::selectDevice.
  std::string selector;
  /// For the timed part of one row.
  double seconds = 2;
  bool isSmall = false;
  /// Host buffers are copied to device-local memory.
  bool isDiscrete = false;
};

/// In microseconds. A row that the device or the build cannot run has none.
struct Samples {
  std::vector<double> ours, baseline;
};

Samples referenceRow(const Settings &settings);
Samples referenceThreadsRow(const Settings &settings);
Samples launchRow(const Settings &settings);
Samples hostLaunchRow(const Settings &settings);
Samples chainRow(const Settings &settings);
Samples coldLaunchRow(const Settings &settings);
Samples triadRow(const Settings &settings);
Samples reductionRow(const Settings &settings);
Samples matmulRow(const Settings &settings);
Samples mmaRow(const Settings &settings);
Samples mmaOverScalarRow(const Settings &settings);

class Stopwatch {
public:
  double microseconds() const {
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
  }
  double seconds() const { return microseconds() / 1e6; }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};

template <typename Action>
double microsecondsOf(Action action) {
  Stopwatch watch;
  action();
  return watch.microseconds();
}

/// Calls two functions that return their own times: once each to warm up, then in turns. A turn
/// holds many short calls, since a GPU pays for each switch between two Vulkan devices.
template <typename Ours, typename Baseline>
Samples interleave(const Settings &settings, Ours ours, Baseline baseline) {
  auto takeTurn = [turnSeconds = std::min(settings.seconds, 0.02)](auto &side, auto &samples) {
    Stopwatch turn;
    do
      samples.push_back(side());
    while (turn.seconds() < turnSeconds);
  };
  ours();
  baseline();
  Samples samples;
  Stopwatch row;
  do {
    takeTurn(ours, samples.ours);
    takeTurn(baseline, samples.baseline);
  } while (row.seconds() < settings.seconds);
  return samples;
}

inline void require(bool holds, const std::string &otherwise) {
  if (!holds)
    throw std::runtime_error(otherwise);
}

template <typename T>
T valueOf(runtime::Result<T> result) {
  if (!result)
    throw std::runtime_error(result.error().message);
  return std::move(*result);
}

} // namespace vksmith::speed
