// Vulkan buffers: the program's device allocations, and scratch space for one batch of work.
#pragma once

#include "runtime/Vulkan.h"

#include <map>

namespace vksmith::runtime {

constexpr size_t alignUp(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

/// A place in a buffer. `mapped` is null in device-local memory.
struct Slice {
  vk::Buffer buffer;
  size_t offset = 0;
  std::byte *mapped = nullptr;
};

enum class Placement : uint8_t { HostVisible, DeviceLocal };

struct MemoryTypes : vk::PhysicalDeviceMemoryProperties {
  explicit MemoryTypes(const vk::raii::PhysicalDevice &physical)
      : vk::PhysicalDeviceMemoryProperties(physical.getMemoryProperties()),
        hasAddresses(queryFeatures(physical).has(Feature::BufferAddresses)) {}

  bool hasAddresses;
};

class Buffer {
public:
  Buffer(const vk::raii::Device &device, const MemoryTypes &memoryTypes, size_t size,
         Placement placement);

  size_t size() const { return capacity; }
  Slice at(size_t offset) const { return {*buffer, offset, mapped ? mapped + offset : nullptr}; }

private:
  size_t capacity;
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Buffer buffer;
  std::byte *mapped = nullptr;
};

/// Hands out slices that stay valid until `reset`.
class Arena {
public:
  Arena(const vk::raii::Device &device, const vk::raii::PhysicalDevice &physical,
        Placement placement);

  /// Aligned for use as a storage buffer.
  Slice take(size_t size);
  size_t bytesTaken() const { return taken; }
  /// False if the next `reset` will destroy a buffer.
  bool keepsItsBuffer() const { return chunks.size() <= 1 && taken <= kMaxKeptBytes; }
  /// The device must have finished with every slice.
  void reset();

private:
  static constexpr size_t kMaxKeptBytes = size_t{256} << 20;

  const vk::raii::Device &device;
  MemoryTypes memoryTypes;
  size_t alignment;
  Placement placement;
  std::vector<Buffer> chunks;
  size_t usedInLastChunk = 0;
  size_t taken = 0;
};

/// Device allocations. Each is known by a range of reserved, inaccessible host addresses, so
/// that a memref can point into it and no host pointer can be mistaken for it.
class DeviceHeap {
public:
  DeviceHeap(const vk::raii::Device &device, const vk::raii::PhysicalDevice &physical);

  Result<std::byte *> allocate(size_t size);
  bool release(const std::byte *address);
  /// Empty for host memory. An error if the bytes start in an allocation and leave it.
  Result<std::optional<Slice>> find(const std::byte *address, size_t size) const;

private:
  struct Unmap {
    size_t size;
    void operator()(std::byte *address) const;
  };
  struct Allocation {
    Buffer buffer;
    std::unique_ptr<std::byte, Unmap> addresses;
  };

  const vk::raii::Device &device;
  MemoryTypes memoryTypes;
  size_t maxAllocationSize;
  std::map<const std::byte *, Allocation> allocations;
};

} // namespace vksmith::runtime
