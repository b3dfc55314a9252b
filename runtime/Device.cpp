#include "runtime/Device.h"

#include "runtime/Abi.h"
#include "runtime/Staging.h"

#include <algorithm>
#include <cstring>
#include <mutex>

namespace vksmith::runtime {

class Device::State {
public:
  State(std::unique_ptr<Instance> owner, size_t index, const DeviceOptions &options)
      : info(owner->infos[index]), instance(std::move(owner)), adapter(instance->adapters[index]),
        limits(adapter.physical.getProperties().limits),
        discrete(options.treatAsDiscrete || info.kind == DeviceKind::Discrete),
        timed(options.timeLaunches), device(createLogicalDevice(adapter, info.target.features)),
        heap(device, adapter.physical),
        pipelines(device, info.target, limits, adapter.subgroupSizes) {
    if (info.runsKernels)
      batch = std::make_unique<Batch>(device, adapter, timed);
  }

  /// `guarded`, for an action that needs hardware.
  template <typename Action>
  auto running(Action action) -> decltype(action()) {
    if (!batch)
      return Error{Error::Kind::NoDevice, info.name + " only compiles, and cannot run a kernel"};
    return guarded(action);
  }

  /// Runs `action` under the lock. Losing the device is permanent: every later call fails too.
  template <typename Action>
  auto guarded(Action action) -> decltype(action()) {
    std::scoped_lock lock(mutex);
    if (lossMessage)
      return Error{Error::Kind::DeviceLost, *lossMessage};
    return catchVulkan([&] {
      try {
        return action();
      } catch (const vk::DeviceLostError &error) {
        lossMessage = error.what();
        throw;
      }
    });
  }

  Result<LaunchReport> launch(const Launch &launch);
  MaybeError build(const Launch &launch) {
    Result<std::shared_ptr<Pipeline>> pipeline = pipelines.get(launch);
    return pipeline ? MaybeError() : pipeline.error();
  }
  MaybeError copy(std::byte *to, const std::byte *from, size_t size);

  Result<std::byte *> allocate(size_t size) { return heap.allocate(size); }

  MaybeError release(std::byte *allocation) {
    flush();
    batch->forgetBindings();
    if (!heap.release(allocation))
      return Error{Error::Kind::BadInput, "released memory that is not a device allocation"};
    return std::nullopt;
  }

  void flush() {
    batch->run();
    batch->reset();
  }

  const DeviceInfo info;

private:
  MaybeError checkLimits(const Launch &launch) const;
  Result<std::vector<Staging::Request>> matchBuffers(const Launch &launch,
                                                     const ShaderInfo &shader) const;

  void writeAddressTable(const ShaderInfo &shader, std::span<vk::DescriptorBufferInfo> descriptors);

  std::unique_ptr<Instance> instance;
  const Adapter &adapter;
  vk::PhysicalDeviceLimits limits;
  bool discrete, timed;
  vk::raii::Device device;
  DeviceHeap heap;
  PipelineCache pipelines;
  /// Null if the device runs no kernels.
  std::unique_ptr<Batch> batch;
  std::mutex mutex;
  std::optional<std::string> lossMessage;
};

MaybeError Device::State::checkLimits(const Launch &launch) const {
  for (size_t axis = 0; axis < 3; ++axis)
    if (MaybeError error =
            checkLimit("a grid dimension", launch.grid[axis], "maxComputeWorkGroupCount",
                       limits.maxComputeWorkGroupCount[axis]))
      return error;
  for (const BufferBinding &buffer : launch.buffers)
    if (MaybeError error = checkLimit("a buffer's size in bytes", buffer.size,
                                      "maxStorageBufferRange", limits.maxStorageBufferRange))
      return error;
  if (MaybeError error =
          checkLimit("the number of buffers", launch.buffers.size(), "pool", Batch::kMaxBuffers))
    return error;
  return checkLimit("the size of the push constants", launch.pushConstants.size(),
                    "push constant range", abi::kMaxPushConstantBytes);
}

/// In the shader's order, less the print buffer.
Result<std::vector<Staging::Request>> Device::State::matchBuffers(const Launch &launch,
                                                                  const ShaderInfo &shader) const {
  std::vector<Staging::Request> requests;
  requests.reserve(shader.buffers.size());
  for (const ShaderBuffer &slot : shader.buffers) {
    if (shader.isPrintBuffer(slot))
      continue;
    if (shader.isAddressTable(slot)) {
      requests.push_back({nullptr, 0, false});
      continue;
    }
    auto given = std::ranges::find_if(launch.buffers, [&](const BufferBinding &buffer) {
      return buffer.set == slot.set && buffer.binding == slot.binding;
    });
    if (given != launch.buffers.end() && slot.isUniform)
      if (MaybeError error = checkLimit("a uniform block's size in bytes", given->size,
                                        "maxUniformBufferRange", limits.maxUniformBufferRange))
        return *error;
    if (given != launch.buffers.end())
      requests.push_back({given->data, given->size, slot.writable});
    else if (shader.entryPointCount > 1)
      requests.push_back({nullptr, 0, false});
    else
      return Error{Error::Kind::BadInput, "the kernel needs a buffer at set " +
                                              std::to_string(slot.set) + ", binding " +
                                              std::to_string(slot.binding)};
  }
  return requests;
}

void Device::State::writeAddressTable(const ShaderInfo &shader,
                                      std::span<vk::DescriptorBufferInfo> descriptors) {
  size_t count = *shader.addressBinding;
  Slice slice = batch->hostVisible.take(count * sizeof(uint64_t));
  for (size_t i = 0; i < descriptors.size(); ++i) {
    const ShaderBuffer &slot = shader.buffers[i];
    if (shader.isAddressTable(slot))
      descriptors[i] =
          vk::DescriptorBufferInfo(slice.buffer, slice.offset, count * sizeof(uint64_t));
    else if (slot.set == 0 && slot.binding < count)
      reinterpret_cast<uint64_t *>(slice.mapped)[slot.binding] =
          device.getBufferAddress({descriptors[i].buffer}) + descriptors[i].offset;
  }
}

Result<LaunchReport> Device::State::launch(const Launch &launch) {
  if (MaybeError error = checkLimits(launch))
    return *error;
  Result<std::shared_ptr<Pipeline>> pipeline = pipelines.get(launch);
  if (!pipeline)
    return pipeline.error();
  const ShaderInfo &shader = (*pipeline)->shader;
  Result<std::vector<Staging::Request>> requests = matchBuffers(launch, shader);
  if (!requests)
    return requests.error();

  // A timed launch must not be charged for earlier copies.
  if (timed || batch->isFull())
    flush();
  bool hasUniform = std::ranges::any_of(shader.buffers, &ShaderBuffer::isUniform);
  Staging staging(*batch, heap, offsetAlignment(limits, hasUniform), discrete);
  Result<std::vector<vk::DescriptorBufferInfo>> descriptors = staging.upload(*requests);
  if (!descriptors)
    return descriptors.error();
  std::span<uint32_t> printWords;
  auto printSlot = std::ranges::find_if(
      shader.buffers, [&](const ShaderBuffer &slot) { return shader.isPrintBuffer(slot); });
  if (printSlot != shader.buffers.end()) {
    Slice slice = batch->hostVisible.take(abi::kPrintBufferWords * sizeof(uint32_t));
    printWords = {reinterpret_cast<uint32_t *>(slice.mapped), abi::kPrintBufferWords};
    printWords[0] = 0;
    descriptors->emplace(descriptors->begin() + (printSlot - shader.buffers.begin()), slice.buffer,
                         slice.offset, printWords.size_bytes());
  }
  if (shader.addressBinding)
    writeAddressTable(shader, *descriptors);
  batch->dispatch(*pipeline, launch, *descriptors);

  LaunchReport report;
  if (!staging.recordDownloads() && printWords.empty() && !timed)
    return report;
  LaunchTiming timing = batch->run();
  if (timed)
    report.timing = timing;
  staging.writeBack();
  Result<std::vector<PrintRecord>> prints = printWords.empty()
                                                ? std::vector<PrintRecord>()
                                                : decodePrintBuffer(printWords, shader.printSites);
  batch->reset();
  if (!prints)
    return prints.error();
  report.prints = std::move(*prints);
  return report;
}

MaybeError Device::State::copy(std::byte *to, const std::byte *from, size_t size) {
  Result<std::optional<Slice>> foundTo = heap.find(to, size), foundFrom = heap.find(from, size);
  if (!foundTo || !foundFrom)
    return foundTo ? foundFrom.error() : foundTo.error();
  std::optional<Slice> destination = *foundTo, source = *foundFrom;
  if (size == 0)
    return std::nullopt;
  if (!destination && !source) {
    std::memmove(to, from, size);
    return std::nullopt;
  }
  if (batch->isFull())
    flush();
  // Vulkan leaves a copy between overlapping ranges undefined.
  if (destination && source && destination->buffer != source->buffer) {
    batch->copy(*destination, *source, size);
    return std::nullopt;
  }
  Slice between = batch->hostVisible.take(size);
  if (source)
    batch->copy(between, *source, size);
  else
    std::memcpy(between.mapped, from, size);
  if (destination) {
    batch->copy(*destination, between, size);
    return std::nullopt;
  }
  batch->run();
  std::memcpy(to, between.mapped, size);
  batch->reset();
  return std::nullopt;
}

Device::Device(std::unique_ptr<State> state) : state(std::move(state)) {}
Device::~Device() = default;

Result<std::unique_ptr<Device>> Device::open(const DeviceOptions &options) {
  auto instance = Instance::create();
  if (!instance)
    return instance.error();
  Result<size_t> index = selectDevice((*instance)->infos, options.selector);
  if (!index)
    return index.error();
  return catchVulkan([&]() -> Result<std::unique_ptr<Device>> {
    return std::unique_ptr<Device>(
        new Device(std::make_unique<State>(std::move(*instance), *index, options)));
  });
}

const DeviceInfo &Device::info() const { return state->info; }

Result<LaunchReport> Device::launch(const Launch &launch) {
  return state->running([&] { return state->launch(launch); });
}

MaybeError Device::build(const Launch &launch) {
  return state->guarded([&] { return state->build(launch); });
}

MaybeError Device::synchronize() {
  return state->running([&] {
    state->flush();
    return MaybeError();
  });
}

Result<std::byte *> Device::allocate(size_t size) {
  return state->running([&] { return state->allocate(size); });
}

MaybeError Device::release(std::byte *allocation) {
  return state->running([&] { return state->release(allocation); });
}

MaybeError Device::copy(std::byte *to, const std::byte *from, size_t size) {
  return state->running([&] { return state->copy(to, from, size); });
}

} // namespace vksmith::runtime
