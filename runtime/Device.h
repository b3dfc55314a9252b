// One open Vulkan device: its memory, its cached pipelines and its launches.
#pragma once

#include "runtime/DeviceInfo.h"
#include "runtime/Printing.h"

#include <memory>

namespace vksmith::runtime {

/// `data` points into host memory, or into an allocation from Device::allocate.
struct BufferBinding {
  uint32_t set = 0;
  uint32_t binding = 0;
  std::byte *data = nullptr;
  size_t size = 0;
};

struct Launch {
  std::span<const uint32_t> spirv;
  std::string_view entryPoint;
  std::array<uint64_t, 3> grid = {1, 1, 1};
  /// Read only if the module leaves its workgroup size open.
  std::array<uint64_t, 3> block = {1, 1, 1};
  std::vector<BufferBinding> buffers;
  std::span<const std::byte> pushConstants;
};

struct LaunchTiming {
  /// Empty if the queue has no timestamps.
  std::optional<double> shaderMicroseconds;
  double submitMicroseconds = 0;
  double waitMicroseconds = 0;
};

struct LaunchReport {
  std::vector<PrintRecord> prints;
  std::optional<LaunchTiming> timing;
};

struct DeviceOptions {
  /// As for selectDevice.
  std::string selector;
  /// Submit each launch alone, and report its times.
  bool timeLaunches = false;
  /// Copy host buffers to device-local memory, as on a discrete GPU, whatever the device is.
  bool treatAsDiscrete = false;
};

/// Work runs in the order of the calls, which may come from any thread. A call that touches
/// only device memory may return before its work is done.
class Device {
public:
  static Result<std::unique_ptr<Device>> open(const DeviceOptions &options = {});
  ~Device();

  const DeviceInfo &info() const;

  Result<LaunchReport> launch(const Launch &launch);
  /// Has the driver compile the launch's pipeline, and runs nothing.
  [[nodiscard]] MaybeError build(const Launch &launch);
  [[nodiscard]] MaybeError synchronize();

  /// The pointer supports arithmetic, but the host must not dereference it.
  Result<std::byte *> allocate(size_t size);
  [[nodiscard]] MaybeError release(std::byte *allocation);
  /// Either side may be host or device memory.
  [[nodiscard]] MaybeError copy(std::byte *to, const std::byte *from, size_t size);

private:
  class State;
  explicit Device(std::unique_ptr<State> state);
  std::unique_ptr<State> state;
};

} // namespace vksmith::runtime
