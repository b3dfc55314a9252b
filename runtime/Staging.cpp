#include "runtime/Staging.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace vksmith::runtime {
namespace {

/// Kernels reach narrow elements through whole words, and a binding cannot be empty.
size_t boundSize(size_t size) { return alignUp(std::max<size_t>(size, 1), sizeof(uint32_t)); }

size_t distance(const Staging::Request &a, const Staging::Request &b) {
  return std::max(a.data, b.data) - std::min(a.data, b.data);
}

bool overlap(const Staging::Request &a, const Staging::Request &b) {
  return std::max(a.data, b.data) < std::min(a.data + a.size, b.data + b.size);
}

/// Bytes that the kernel left alone may be read-only, or in use by another host thread.
void copyChangedBytes(std::byte *to, const std::byte *after, std::span<const std::byte> before) {
  constexpr size_t kStride = 256;
  for (size_t start = 0; start < before.size(); start += kStride) {
    size_t end = std::min(start + kStride, before.size());
    if (std::memcmp(after + start, &before[start], end - start) == 0)
      continue;
    for (size_t i = start; i < end; ++i)
      if (after[i] != before[i])
        to[i] = after[i];
  }
}

} // namespace

Result<std::vector<vk::DescriptorBufferInfo>> Staging::upload(std::span<const Request> requests) {
  std::vector<size_t> byAddress(requests.size()), regionOf(requests.size());
  std::iota(byAddress.begin(), byAddress.end(), 0);
  std::ranges::sort(byAddress, {}, [&](size_t i) { return requests[i].data; });

  regions.reserve(requests.size());
  for (size_t i : byAddress) {
    const Request &request = requests[i];
    auto region = std::ranges::find_if(regions, [&](const Region &earlier) {
      return overlap(earlier.extent, request) &&
             distance(earlier.extent, request) % offsetAlignment == 0;
    });
    regionOf[i] = region - regions.begin();
    if (region == regions.end()) {
      regions.emplace_back().extent = request;
      continue;
    }
    Request &extent = region->extent;
    extent.size = std::max(extent.size, distance(extent, request) + request.size);
    extent.writable |= request.writable;
  }
  // Separate copies will do only for bytes that nothing writes.
  for (size_t i = 0; i < requests.size(); ++i)
    for (size_t j = 0; j < i; ++j)
      if (regionOf[i] != regionOf[j] && overlap(requests[i], requests[j]) &&
          (requests[i].writable || requests[j].writable))
        return Error{Error::Kind::Unsupported,
                     "two buffers overlap " + std::to_string(distance(requests[i], requests[j])) +
                         " bytes apart, which is no multiple of the device's "
                         "minStorageBufferOffsetAlignment of " +
                         std::to_string(offsetAlignment)};

  for (Region &region : regions)
    if (MaybeError error = place(region))
      return *error;
  std::vector<vk::DescriptorBufferInfo> descriptors;
  descriptors.reserve(requests.size());
  for (size_t i = 0; i < requests.size(); ++i) {
    const Region &region = regions[regionOf[i]];
    descriptors.emplace_back(region.bound.buffer,
                             region.bound.offset + (requests[i].data - region.extent.data),
                             boundSize(requests[i].size));
  }
  return descriptors;
}

MaybeError Staging::place(Region &region) {
  const auto &[data, size, writable] = region.extent;
  Result<std::optional<Slice>> home = heap.find(data, size);
  if (!home)
    return home.error();
  region.home = *home;
  if (region.home && region.home->offset % offsetAlignment == 0) {
    region.bound = *region.home;
  } else if (region.home) {
    region.bound = batch.deviceLocal.take(boundSize(size));
    batch.copy(region.bound, *region.home, size);
  } else {
    region.bound = region.hostCopy = batch.hostVisible.take(boundSize(size));
    std::copy_n(data, size, region.hostCopy.mapped);
    if (writable)
      region.before.assign(region.hostCopy.mapped, region.hostCopy.mapped + size);
    if (discrete) {
      region.bound = batch.deviceLocal.take(boundSize(size));
      batch.copy(region.bound, region.hostCopy, size);
    }
  }
  return std::nullopt;
}

bool Staging::recordDownloads() {
  bool hostWaits = false;
  for (const Region &region : regions) {
    if (!region.extent.writable)
      continue;
    Slice destination = region.home.value_or(region.hostCopy);
    if (destination.buffer != region.bound.buffer)
      batch.copy(destination, region.bound, region.extent.size);
    hostWaits |= !region.home;
  }
  return hostWaits;
}

void Staging::writeBack() const {
  for (const Region &region : regions)
    copyChangedBytes(region.extent.data, region.hostCopy.mapped, region.before);
}

} // namespace vksmith::runtime
