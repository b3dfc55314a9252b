// Commands gathered for one submission, with the scratch memory and descriptors they use.
#pragma once

#include "runtime/Memory.h"
#include "runtime/PipelineCache.h"

namespace vksmith::runtime {

/// Each command sees the writes of all before it.
class Batch {
public:
  Batch(const vk::raii::Device &device, const Adapter &adapter, bool timed);

  /// The most buffers that one dispatch may bind.
  static constexpr uint32_t kMaxBuffers = 4096;

  void copy(Slice to, Slice from, size_t size);
  /// `buffers` runs in step with the pipeline's.
  void dispatch(const std::shared_ptr<Pipeline> &pipeline, const Launch &launch,
                std::span<const vk::DescriptorBufferInfo> buffers);

  bool isFull() const;
  /// Submits and waits. Host-visible slices can then be read, until `reset`.
  LaunchTiming run();
  void reset();
  /// Call this on a reset batch before destroying a buffer, whose handle a new one may get.
  void forgetBindings();

  Arena hostVisible;
  Arena deviceLocal;

private:
  /// Descriptor sets, which outlive their batch since programs repeat their launches.
  struct Bindings {
    std::shared_ptr<Pipeline> pipeline;
    std::vector<vk::DescriptorBufferInfo> buffers;
    std::vector<vk::DescriptorSet> sets;
  };

  const Bindings &bindingsFor(const std::shared_ptr<Pipeline> &pipeline,
                              std::span<const vk::DescriptorBufferInfo> buffers);
  void beginCommand(bool isDispatch);
  void makeWritesVisibleTo(vk::PipelineStageFlags stages, vk::AccessFlags access);

  const vk::raii::Device &device;
  vk::raii::Queue queue;
  vk::raii::CommandPool commandPool;
  vk::raii::CommandBuffer commands;
  vk::raii::DescriptorPool descriptorPool;
  vk::raii::Fence fence;
  vk::raii::QueryPool timestamps = nullptr;
  uint32_t timestampBits;
  float nanosecondsPerTick;
  std::vector<Bindings> bindings;
  const Pipeline *boundPipeline = nullptr;
  bool lastWasDispatch = false;
  size_t commandCount = 0;
  size_t descriptorCount = 0;
};

} // namespace vksmith::runtime
