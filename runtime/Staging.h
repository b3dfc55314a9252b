// Puts the buffers of one launch where the device can bind them, and brings the results back.
#pragma once

#include "runtime/Batch.h"

namespace vksmith::runtime {

class Staging {
public:
  Staging(Batch &batch, const DeviceHeap &heap, size_t offsetAlignment, bool discrete)
      : batch(batch), heap(heap), offsetAlignment(offsetAlignment), discrete(discrete) {}

  struct Request {
    std::byte *data;
    size_t size;
    bool writable;
  };

  /// One descriptor for each request. Requests that overlap share device memory.
  Result<std::vector<vk::DescriptorBufferInfo>> upload(std::span<const Request> requests);
  /// Records the copies that follow the dispatch. True if the host must wait for some.
  bool recordDownloads();
  /// Once the batch has run.
  void writeBack() const;

private:
  /// A run of overlapping requests.
  struct Region {
    Request extent;
    std::optional<Slice> home; ///< Its place in a device allocation, if it has one.
    Slice bound;
    Slice hostCopy;
    std::vector<std::byte> before;
  };
  MaybeError place(Region &region);

  Batch &batch;
  const DeviceHeap &heap;
  size_t offsetAlignment;
  bool discrete;
  std::vector<Region> regions;
};

} // namespace vksmith::runtime
