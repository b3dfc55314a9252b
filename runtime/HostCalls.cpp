// The entry points of vksmith/runtime.h.
#include "runtime/Allocations.h"
#include "runtime/GlobalDevice.h"

#include "vksmith/runtime.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <mutex>
#include <set>

using namespace vksmith::runtime;

namespace {

/// Host-shared allocations are plain host memory, which launches stage like any other.
std::mutex hostSharedMutex;
std::set<void *> hostShared;

/// Visits the longest runs that are contiguous in both of two strided arrays, giving each run's
/// two offsets and its length, in elements. Stops when `visit` returns false.
void forEachRun(std::span<const int64_t> sizes, const int64_t *stridesA, const int64_t *stridesB,
                const std::function<bool(int64_t, int64_t, int64_t)> &visit) {
  int64_t length = 1;
  size_t outer = sizes.size();
  for (; outer > 0 && stridesA[outer - 1] == length && stridesB[outer - 1] == length; --outer)
    length *= sizes[outer - 1];
  int64_t runs = 1;
  for (int64_t size : sizes.first(outer))
    runs *= size;
  for (int64_t run = 0; run < runs && length > 0; ++run) {
    int64_t a = 0, b = 0, rest = run;
    for (size_t dim = outer; dim-- > 0; rest /= sizes[dim]) {
      a += rest % sizes[dim] * stridesA[dim];
      b += rest % sizes[dim] * stridesB[dim];
    }
    if (!visit(a, b, length))
      return;
  }
}

} // namespace

void vksmithLaunch(const void *spirv, int64_t spirvBytes, const char *entryPoint,
                   const int64_t *sizes, const int64_t *buffers, int64_t bufferCount,
                   const void *pushConstants, int64_t pushConstantBytes) {
  Launch launch;
  launch.spirv = {static_cast<const uint32_t *>(spirv), spirvBytes / sizeof(uint32_t)};
  launch.entryPoint = entryPoint;
  std::copy_n(sizes, 3, launch.grid.begin());
  std::copy_n(sizes + 3, 3, launch.block.begin());
  launch.buffers.reserve(std::max<int64_t>(bufferCount, 0));
  for (int64_t i = 0; i < bufferCount; ++i, buffers += 4)
    launch.buffers.push_back({static_cast<uint32_t>(buffers[0]), static_cast<uint32_t>(buffers[1]),
                              std::bit_cast<std::byte *>(buffers[2]),
                              static_cast<size_t>(buffers[3])});
  launch.pushConstants = {static_cast<const std::byte *>(pushConstants),
                          static_cast<size_t>(pushConstantBytes)};
  launchAndPrint(launch);
}

void vksmithSynchronize() {
  if (Device *device = globalDevice())
    report(device->synchronize());
}

void *vksmithAllocate(int64_t bytes, int64_t isHostShared) {
  if (isHostShared) {
    void *memory = std::malloc(std::max<size_t>(bytes, 1));
    if (!memory) {
      report(Error{Error::Kind::Unsupported, "out of memory for a host-shared allocation"});
      return nullptr;
    }
    std::scoped_lock lock(hostSharedMutex);
    hostShared.insert(memory);
    return memory;
  }
  Device *device = globalDevice();
  if (!device)
    return nullptr;
  Result<std::byte *> allocation = device->allocate(bytes);
  if (allocation)
    return *allocation;
  report(allocation.error());
  return nullptr;
}

void vksmithRelease(void *allocation) {
  if (std::scoped_lock lock(hostSharedMutex); hostShared.erase(allocation)) {
    std::free(allocation);
    return;
  }
  if (Device *device = globalDevice())
    report(device->release(static_cast<std::byte *>(allocation)));
}

void vksmithCopy(void *to, const void *from, int64_t elementBytes, int64_t rank,
                 const int64_t *shape) {
  Device *device = globalDevice();
  if (!device)
    return;
  forEachRun({shape, shape + rank}, shape + rank, shape + 2 * rank,
             [&](int64_t toOffset, int64_t fromOffset, int64_t length) {
               return !report(
                   device->copy(static_cast<std::byte *>(to) + toOffset * elementBytes,
                                static_cast<const std::byte *>(from) + fromOffset * elementBytes,
                                length * elementBytes));
             });
}

void vksmithFill(void *to, const void *value, int64_t elementBytes, int64_t rank,
                 const int64_t *shape) {
  Device *device = globalDevice();
  if (!device)
    return;
  std::vector<std::byte> run;
  forEachRun({shape, shape + rank}, shape + rank, shape + rank,
             [&](int64_t offset, int64_t, int64_t length) {
               if (run.empty()) {
                 run.resize(length * elementBytes);
                 for (int64_t i = 0; i < length; ++i)
                   std::memcpy(&run[i * elementBytes], value, elementBytes);
               }
               return !report(device->copy(static_cast<std::byte *>(to) + offset * elementBytes,
                                           run.data(), run.size()));
             });
}

void vksmithNoteAllocation(const void *start, int64_t bytes) {
  noteAllocation(static_cast<const std::byte *>(start), std::max<int64_t>(bytes, 0));
}

int32_t vksmithNarrowIndex(int64_t index) {
  if (index < INT32_MIN || index > INT32_MAX)
    report(Error{Error::Kind::Unsupported, "the kernel argument " + std::to_string(index) +
                                               " does not fit the device's 32-bit index"});
  return static_cast<int32_t>(index);
}
