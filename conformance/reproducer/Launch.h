// What the reproducers of one launch have in common.
#pragma once

#include "runtime/Device.h"
#include "runtime/Reflection.h"

namespace vksmith::reproducer {

/// What a binding must hold after the launch.
struct Expectation {
  struct Float {
    /// Both are NaN where any NaN is right.
    double low, high;
    uint64_t wrongBits;
  };

  uint32_t binding = 0;
  size_t byteOffset = 0;
  std::vector<std::byte> bytes;
  uint32_t set = 0;
  /// If it is set, `bytes` are only one of the right values.
  std::optional<Float> permitted = std::nullopt;
};

/// Host memory that one or more bindings share.
struct SharedBuffer {
  std::string name;
  std::span<const std::byte> bytes;

  bool holds(const runtime::BufferBinding &binding) const {
    return binding.data >= bytes.data() &&
           binding.data + binding.size <= bytes.data() + bytes.size();
  }
};

/// A launch whose buffers are host memory, as it was before the launch.
struct DescribedLaunch {
  /// Fails if the module lacks a buffer, or an expectation lies outside one.
  static runtime::Result<DescribedLaunch> of(const runtime::Launch &launch,
                                             std::span<const Expectation> expectations,
                                             const Target &device);

  const runtime::BufferBinding *find(uint32_t set, uint32_t binding) const;
  /// Its place in `buffers`, and the binding's offset there.
  std::pair<size_t, size_t> placeOf(const runtime::BufferBinding &binding) const;

  const runtime::Launch &launch;
  runtime::ShaderInfo shader;
  std::vector<SharedBuffer> buffers;
  /// What a pipeline must ask for, to get the subgroups under which the launch was judged.
  FeatureSet requests;
  uint32_t subgroupSize;
};

/// Little-endian numbers of `size` bytes, each after a blank and before `after`. The last is filled
/// up with zeros.
std::string listNumbers(std::span<const std::byte> bytes, size_t size, size_t perLine,
                        const char *after = "");

} // namespace vksmith::reproducer
