// The baseline for launches: Vulkan written for the one kernel kernels/step.comp.
#pragma once

#include "benchmarks/speed/Rows.h"
#include "runtime/Memory.h"

namespace vksmith::speed {

/// What one workgroup of the step kernel reads, and what it writes.
using State = std::array<uint32_t, 64>;

/// Everything is made once, descriptor sets included. Commands are recorded for each submission,
/// since each launch has its own argument. Only set-up uses the runtime's code.
class HandWritten {
public:
  explicit HandWritten(const Settings &settings);

  void upload(const State &state);
  /// Steps `first` and onwards on device memory, in one submission.
  void step(uint32_t first, uint32_t count);
  /// The state after an even or odd number of steps.
  State download(uint32_t steps);

  /// One step from host memory to host memory.
  void stepOnHost(const State &from, State &to, uint32_t number);

private:
  void begin();
  void copy(const runtime::Buffer &to, const runtime::Buffer &from);
  void dispatch(vk::DescriptorSet set, uint32_t number);
  void submitAndWait();

  bool isDiscrete;
  std::unique_ptr<runtime::Instance> instance;
  const runtime::Adapter &adapter;
  vk::raii::Device device;
  vk::raii::Queue queue;
  std::vector<runtime::Buffer> local, mapped;
  vk::raii::DescriptorSetLayout setLayout = nullptr;
  vk::raii::PipelineLayout layout = nullptr;
  vk::raii::Pipeline pipeline = nullptr;
  vk::raii::DescriptorPool descriptorPool = nullptr;
  /// From each local buffer to the other.
  std::array<vk::DescriptorSet, 2> localSets;
  vk::DescriptorSet mappedSet;
  vk::raii::CommandPool commandPool;
  vk::raii::CommandBuffer commands;
  vk::raii::Fence fence;
};

} // namespace vksmith::speed
