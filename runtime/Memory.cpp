#include "runtime/Memory.h"

#include <sys/mman.h>

namespace vksmith::runtime {
namespace {

using MemoryFlag = vk::MemoryPropertyFlagBits;

uint32_t chooseMemoryType(const vk::PhysicalDeviceMemoryProperties &types, uint32_t allowed,
                          Placement placement) {
  // Vulkan promises each buffer a coherent host type, so nothing needs flushing. Cached
  // memory makes reading results back many times faster.
  vk::MemoryPropertyFlags required, preferred = MemoryFlag::eDeviceLocal;
  if (placement == Placement::HostVisible) {
    required = MemoryFlag::eHostVisible | MemoryFlag::eHostCoherent;
    preferred = required | MemoryFlag::eHostCached;
  }
  for (vk::MemoryPropertyFlags wanted : {preferred, required})
    for (uint32_t i = 0; i < types.memoryTypeCount; ++i)
      if ((allowed >> i & 1) && (types.memoryTypes[i].propertyFlags & wanted) == wanted)
        return i;
  throw vk::FeatureNotPresentError("the driver offers no memory type for a storage buffer");
}

} // namespace

Buffer::Buffer(const vk::raii::Device &device, const MemoryTypes &memoryTypes, size_t size,
               Placement placement)
    : capacity(size),
      buffer(device,
             {{},
              size,
              vk::BufferUsageFlagBits::eStorageBuffer | vk::BufferUsageFlagBits::eUniformBuffer |
                  vk::BufferUsageFlagBits::eTransferSrc | vk::BufferUsageFlagBits::eTransferDst |
                  (memoryTypes.hasAddresses ? vk::BufferUsageFlagBits::eShaderDeviceAddress
                                            : vk::BufferUsageFlags())}) {
  vk::MemoryRequirements needs = buffer.getMemoryRequirements();
  vk::MemoryAllocateFlagsInfo addressed(vk::MemoryAllocateFlagBits::eDeviceAddress);
  memory = device.allocateMemory({needs.size,
                                  chooseMemoryType(memoryTypes, needs.memoryTypeBits, placement),
                                  memoryTypes.hasAddresses ? &addressed : nullptr});
  buffer.bindMemory(*memory, 0);
  if (placement == Placement::HostVisible)
    mapped = static_cast<std::byte *>(memory.mapMemory(0, VK_WHOLE_SIZE));
}

Arena::Arena(const vk::raii::Device &device, const vk::raii::PhysicalDevice &physical,
             Placement placement)
    : device(device), memoryTypes(physical),
      alignment(
          std::max<size_t>(offsetAlignment(physical.getProperties().limits, /*hasUniform=*/true),
                           alignof(std::max_align_t))),
      placement(placement) {}

Slice Arena::take(size_t size) {
  constexpr size_t kMinChunkBytes = size_t{8} << 20;
  size = alignUp(size, alignment);
  if (chunks.empty() || usedInLastChunk + size > chunks.back().size()) {
    chunks.emplace_back(device, memoryTypes, std::max(size, kMinChunkBytes), placement);
    usedInLastChunk = 0;
  }
  taken += size;
  return chunks.back().at(std::exchange(usedInLastChunk, usedInLastChunk + size));
}

void Arena::reset() {
  bool isKept = keepsItsBuffer();
  size_t needed = std::exchange(taken, 0);
  usedInLastChunk = 0;
  if (isKept)
    return;
  chunks.clear();
  // One chunk that holds a whole batch spares the next such batch its allocations.
  if (needed <= kMaxKeptBytes)
    chunks.emplace_back(device, memoryTypes, needed, placement);
}

DeviceHeap::DeviceHeap(const vk::raii::Device &device, const vk::raii::PhysicalDevice &physical)
    : device(device), memoryTypes(physical),
      maxAllocationSize(
          physical
              .getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties>()
              .get<vk::PhysicalDeviceVulkan11Properties>()
              .maxMemoryAllocationSize) {}

void DeviceHeap::Unmap::operator()(std::byte *address) const { munmap(address, size); }

Result<std::byte *> DeviceHeap::allocate(size_t size) {
  if (size > maxAllocationSize)
    return Error{Error::Kind::Unsupported, "an allocation of " + std::to_string(size) +
                                               " bytes passes maxMemoryAllocationSize, " +
                                               std::to_string(maxAllocationSize)};
  // Kernels reach narrow elements through whole words.
  size = alignUp(std::max<size_t>(size, 1), sizeof(uint32_t));
  Buffer buffer(device, memoryTypes, size, Placement::DeviceLocal);
  void *reserved = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (reserved == MAP_FAILED)
    return Error{Error::Kind::Unsupported, "out of address space for a device allocation"};
  auto *address = static_cast<std::byte *>(reserved);
  allocations.emplace(address, Allocation{std::move(buffer), {address, Unmap{size}}});
  return address;
}

bool DeviceHeap::release(const std::byte *address) { return allocations.erase(address) != 0; }

Result<std::optional<Slice>> DeviceHeap::find(const std::byte *address, size_t size) const {
  auto after = allocations.upper_bound(address);
  if (after == allocations.begin())
    return std::optional<Slice>();
  const auto &[start, allocation] = *std::prev(after);
  auto offset = static_cast<size_t>(address - start);
  if (offset >= allocation.buffer.size())
    return std::optional<Slice>();
  if (size > allocation.buffer.size() - offset)
    return Error{Error::Kind::BadInput, "a buffer reaches past the end of its device allocation"};
  return std::optional(allocation.buffer.at(offset));
}

} // namespace vksmith::runtime
