#include "runtime/Batch.h"

#include "runtime/Abi.h"

#include <algorithm>
#include <chrono>

namespace vksmith::runtime {
namespace {

using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

constexpr uint32_t kMaxCommands = 1024;
constexpr size_t kMaxScratchBytes = size_t{64} << 20;
constexpr uint32_t kPoolDescriptors = 2 * Batch::kMaxBuffers;
// Low enough that the dispatch which fills a batch always fits.
constexpr uint32_t kFullDescriptors = kPoolDescriptors / 4;
constexpr size_t kKeptBindings = 32;

vk::raii::DescriptorPool createDescriptorPool(const vk::raii::Device &device) {
  std::array<vk::DescriptorPoolSize, 2> sizes = {
      {{vk::DescriptorType::eStorageBuffer, kPoolDescriptors},
       {vk::DescriptorType::eUniformBuffer, kPoolDescriptors}}};
  return device.createDescriptorPool({{}, kPoolDescriptors, sizes});
}

} // namespace

Batch::Batch(const vk::raii::Device &device, const Adapter &adapter, bool timed)
    : hostVisible(device, adapter.physical, Placement::HostVisible),
      deviceLocal(device, adapter.physical, Placement::DeviceLocal), device(device),
      queue(device.getQueue(adapter.queueFamily, 0)),
      commandPool(device, {vk::CommandPoolCreateFlagBits::eTransient, adapter.queueFamily}),
      commands(std::move(
          device.allocateCommandBuffers({*commandPool, vk::CommandBufferLevel::ePrimary, 1})[0])),
      descriptorPool(createDescriptorPool(device)), fence(device, vk::FenceCreateInfo()),
      timestampBits(
          adapter.physical.getQueueFamilyProperties()[adapter.queueFamily].timestampValidBits),
      nanosecondsPerTick(adapter.physical.getProperties().limits.timestampPeriod) {
  if (timed && timestampBits != 0)
    timestamps = device.createQueryPool({{}, vk::QueryType::eTimestamp, 2});
}

void Batch::makeWritesVisibleTo(vk::PipelineStageFlags stages, vk::AccessFlags access) {
  vk::MemoryBarrier barrier(Access::eShaderWrite | Access::eTransferWrite, access);
  commands.pipelineBarrier(Stage::eComputeShader | Stage::eTransfer, stages, {}, barrier, {}, {});
}

void Batch::beginCommand(bool isDispatch) {
  constexpr vk::AccessFlags kShaderAccess = Access::eShaderRead | Access::eShaderWrite;
  if (commandCount++ == 0)
    commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  // The first command needs a barrier too: a fence does not order one submission after another.
  // One that names no transfers spares a GPU the wait for its other engines.
  if (std::exchange(lastWasDispatch, isDispatch) && isDispatch)
    commands.pipelineBarrier(Stage::eComputeShader, Stage::eComputeShader, {},
                             vk::MemoryBarrier(Access::eShaderWrite, kShaderAccess), {}, {});
  else
    makeWritesVisibleTo(Stage::eComputeShader | Stage::eTransfer,
                        kShaderAccess | Access::eTransferRead | Access::eTransferWrite);
}

void Batch::copy(Slice to, Slice from, size_t size) {
  if (size == 0)
    return;
  beginCommand(false);
  commands.copyBuffer(from.buffer, to.buffer, vk::BufferCopy(from.offset, to.offset, size));
}

const Batch::Bindings &Batch::bindingsFor(const std::shared_ptr<Pipeline> &pipeline,
                                          std::span<const vk::DescriptorBufferInfo> buffers) {
  for (const Bindings &known : std::span(bindings).last(std::min(bindings.size(), kKeptBindings)))
    if (known.pipeline == pipeline && std::ranges::equal(known.buffers, buffers))
      return known;

  std::vector<vk::DescriptorSet> sets;
  if (!buffers.empty()) {
    descriptorCount += buffers.size() + pipeline->setLayouts.size();
    // Not the RAII wrappers: resetting the pool frees the sets.
    sets = (*device).allocateDescriptorSets({*descriptorPool, pipeline->setLayouts},
                                            *device.getDispatcher());
    std::vector<vk::WriteDescriptorSet> writes;
    writes.reserve(buffers.size());
    for (size_t i = 0; i < buffers.size(); ++i) {
      const ShaderBuffer &slot = pipeline->shader.buffers[i];
      writes.emplace_back(sets[slot.set], slot.binding, 0, 1, descriptorType(slot.isUniform),
                          nullptr, &buffers[i]);
    }
    device.updateDescriptorSets(writes, {});
  }
  bindings.push_back({pipeline, {buffers.begin(), buffers.end()}, std::move(sets)});
  return bindings.back();
}

void Batch::dispatch(const std::shared_ptr<Pipeline> &pipeline, const Launch &launch,
                     std::span<const vk::DescriptorBufferInfo> buffers) {
  constexpr auto kBindPoint = vk::PipelineBindPoint::eCompute;
  const std::vector<vk::DescriptorSet> &sets = bindingsFor(pipeline, buffers).sets;
  beginCommand(true);
  if (std::exchange(boundPipeline, pipeline.get()) != pipeline.get())
    commands.bindPipeline(kBindPoint, *pipeline->pipeline);
  if (!sets.empty())
    commands.bindDescriptorSets(kBindPoint, *pipeline->layout, 0, sets, {});
  if (pipeline->shader.hasPushConstants) {
    std::array<std::byte, abi::kMaxPushConstantBytes> padded = {};
    std::ranges::copy(launch.pushConstants, padded.begin());
    commands.pushConstants<std::byte>(*pipeline->layout, vk::ShaderStageFlagBits::eCompute, 0,
                                      padded);
  }

  if (*timestamps) {
    commands.resetQueryPool(*timestamps, 0, 2);
    commands.writeTimestamp(Stage::eBottomOfPipe, *timestamps, 0);
  }
  commands.dispatch(launch.grid[0], launch.grid[1], launch.grid[2]);
  if (*timestamps)
    commands.writeTimestamp(Stage::eBottomOfPipe, *timestamps, 1);
}

bool Batch::isFull() const {
  return commandCount >= kMaxCommands || descriptorCount >= kFullDescriptors ||
         hostVisible.bytesTaken() + deviceLocal.bytesTaken() >= kMaxScratchBytes;
}

LaunchTiming Batch::run() {
  using Clock = std::chrono::steady_clock;
  using Microseconds = std::chrono::duration<double, std::micro>;
  if (commandCount == 0)
    return {};
  if (hostVisible.bytesTaken() != 0)
    makeWritesVisibleTo(Stage::eHost, Access::eHostRead);
  commands.end();

  Clock::time_point start = Clock::now();
  queue.submit(vk::SubmitInfo({}, {}, *commands), *fence);
  Clock::time_point submitted = Clock::now();
  while (device.waitForFences(*fence, VK_TRUE, UINT64_MAX) == vk::Result::eTimeout) {
  }
  LaunchTiming timing{std::nullopt, Microseconds(submitted - start).count(),
                      Microseconds(Clock::now() - submitted).count()};
  // A wait may end in success on a lost device, and this call then throws.
  static_cast<void>(fence.getStatus());
  device.resetFences(*fence);

  if (*timestamps && boundPipeline) {
    auto [status, ticks] = timestamps.getResult<std::array<uint64_t, 2>>(
        0, 2, sizeof(uint64_t), vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait);
    uint64_t elapsed = (ticks[1] - ticks[0]) & (~uint64_t{0} >> (64 - timestampBits));
    if (status == vk::Result::eSuccess)
      timing.shaderMicroseconds = static_cast<double>(elapsed) * nanosecondsPerTick / 1000;
  }
  return timing;
}

void Batch::reset() {
  if (commandCount != 0)
    commandPool.reset();
  commandCount = 0;
  boundPipeline = nullptr;
  if (bindings.size() > kKeptBindings || descriptorCount >= kFullDescriptors ||
      !hostVisible.keepsItsBuffer() || !deviceLocal.keepsItsBuffer())
    forgetBindings();
  hostVisible.reset();
  deviceLocal.reset();
}

void Batch::forgetBindings() {
  if (descriptorCount != 0)
    descriptorPool.reset();
  descriptorCount = 0;
  bindings.clear();
}

} // namespace vksmith::runtime
