#include "benchmarks/speed/HandWritten.h"

#include "benchmarks/speed/Kernels.h"

#include <cstring>

namespace vksmith::speed {
namespace {

using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

constexpr auto kCompute = vk::ShaderStageFlagBits::eCompute;
constexpr auto kStorage = vk::DescriptorType::eStorageBuffer;

/// A kind of work, as one side of a barrier.
struct Work {
  Stage stage;
  vk::AccessFlags reads, writes;
};
constexpr Work kShader = {Stage::eComputeShader, Access::eShaderRead, Access::eShaderWrite};
constexpr Work kCopy = {Stage::eTransfer, Access::eTransferRead, Access::eTransferWrite};
constexpr Work kHost = {Stage::eHost, Access::eHostRead, {}};

void barrier(const vk::raii::CommandBuffer &commands, Work before, Work after) {
  commands.pipelineBarrier(before.stage, after.stage, {},
                           vk::MemoryBarrier(before.writes, after.reads | after.writes), {}, {});
}

} // namespace

HandWritten::HandWritten(const Settings &settings)
    : isDiscrete(settings.isDiscrete), instance(valueOf(runtime::Instance::create())),
      adapter(
          instance->adapters[valueOf(runtime::selectDevice(instance->infos, settings.selector))]),
      device(runtime::createLogicalDevice(adapter, settings.device.target.features)),
      queue(device.getQueue(adapter.queueFamily, 0)),
      commandPool(device, {vk::CommandPoolCreateFlagBits::eTransient, adapter.queueFamily}),
      commands(std::move(
          device.allocateCommandBuffers({*commandPool, vk::CommandBufferLevel::ePrimary, 1})[0])),
      fence(device, vk::FenceCreateInfo()) {
  runtime::MemoryTypes memoryTypes(adapter.physical);
  for (int i = 0; i < 2; ++i) {
    local.emplace_back(device, memoryTypes, sizeof(State), runtime::Placement::DeviceLocal);
    mapped.emplace_back(device, memoryTypes, sizeof(State), runtime::Placement::HostVisible);
  }

  std::array bindings = {vk::DescriptorSetLayoutBinding(0, kStorage, 1, kCompute),
                         vk::DescriptorSetLayoutBinding(1, kStorage, 1, kCompute)};
  setLayout = device.createDescriptorSetLayout({{}, bindings});
  vk::PushConstantRange pushed(kCompute, 0, sizeof(uint32_t));
  layout = device.createPipelineLayout({{}, *setLayout, pushed});
  vk::raii::ShaderModule module(device, vk::ShaderModuleCreateInfo({}, glslKernel("step")));
  pipeline = device.createComputePipeline(nullptr, {{}, {{}, kCompute, *module, "main"}, *layout});

  vk::DescriptorPoolSize poolSize(kStorage, 6);
  descriptorPool = device.createDescriptorPool({{}, 3, poolSize});
  auto makeSet = [&](const runtime::Buffer &from, const runtime::Buffer &to) {
    vk::DescriptorSet set =
        (*device).allocateDescriptorSets({*descriptorPool, *setLayout}, *device.getDispatcher())[0];
    std::array buffers = {vk::DescriptorBufferInfo(from.at(0).buffer, 0, sizeof(State)),
                          vk::DescriptorBufferInfo(to.at(0).buffer, 0, sizeof(State))};
    device.updateDescriptorSets({vk::WriteDescriptorSet(set, 0, 0, kStorage, {}, buffers[0]),
                                 vk::WriteDescriptorSet(set, 1, 0, kStorage, {}, buffers[1])},
                                {});
    return set;
  };
  localSets = {makeSet(local[0], local[1]), makeSet(local[1], local[0])};
  mappedSet = makeSet(mapped[0], mapped[1]);
}

void HandWritten::begin() {
  commandPool.reset();
  commands.begin({vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
}

void HandWritten::copy(const runtime::Buffer &to, const runtime::Buffer &from) {
  commands.copyBuffer(from.at(0).buffer, to.at(0).buffer, vk::BufferCopy(0, 0, sizeof(State)));
}

void HandWritten::dispatch(vk::DescriptorSet set, uint32_t number) {
  commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, set, {});
  commands.pushConstants<uint32_t>(*layout, kCompute, 0, number);
  commands.dispatch(1, 1, 1);
}

void HandWritten::submitAndWait() {
  commands.end();
  queue.submit(vk::SubmitInfo({}, {}, *commands), *fence);
  while (device.waitForFences(*fence, VK_TRUE, UINT64_MAX) == vk::Result::eTimeout) {
  }
  device.resetFences(*fence);
}

void HandWritten::upload(const State &state) {
  std::memcpy(mapped[0].at(0).mapped, state.data(), sizeof state);
  begin();
  copy(local[0], mapped[0]);
  barrier(commands, kCopy, kShader);
  submitAndWait();
}

void HandWritten::step(uint32_t first, uint32_t count) {
  begin();
  for (uint32_t number = first; number < first + count; ++number) {
    barrier(commands, kShader, kShader);
    dispatch(localSets[number % 2], number);
  }
  submitAndWait();
}

State HandWritten::download(uint32_t steps) {
  begin();
  barrier(commands, kShader, kCopy);
  copy(mapped[1], local[steps % 2]);
  barrier(commands, kCopy, kHost);
  submitAndWait();
  State state;
  std::memcpy(state.data(), mapped[1].at(0).mapped, sizeof state);
  return state;
}

void HandWritten::stepOnHost(const State &from, State &to, uint32_t number) {
  std::memcpy(mapped[0].at(0).mapped, from.data(), sizeof from);
  begin();
  if (isDiscrete) {
    copy(local[0], mapped[0]);
    barrier(commands, kCopy, kShader);
    dispatch(localSets[0], number);
    barrier(commands, kShader, kCopy);
    copy(mapped[1], local[1]);
  } else {
    dispatch(mappedSet, number);
  }
  barrier(commands, isDiscrete ? kCopy : kShader, kHost);
  submitAndWait();
  std::memcpy(to.data(), mapped[1].at(0).mapped, sizeof to);
}

} // namespace vksmith::speed
