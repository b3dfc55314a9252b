// The entry points of vksmith/vulkan_calls.h.
#include "runtime/GlobalDevice.h"
#include "runtime/UpstreamCalls.h"

#include "vksmith/vulkan_calls.h"

#include <cstring>

using namespace vksmith::runtime;

namespace {

struct Run {
  std::vector<uint32_t> spirv;
  std::string entryPoint;
  Launch launch;
};

Run &runOf(void *handle) { return *static_cast<Run *>(handle); }

template <typename Descriptor>
void bind(void *handle, uint32_t set, uint32_t binding, const void *memref, size_t elementBytes) {
  const auto &descriptor = *static_cast<const Descriptor *>(memref);
  int64_t elements = descriptor.offset + 1;
  for (size_t dim = 0; dim < std::size(descriptor.sizes); ++dim) {
    if (descriptor.sizes[dim] == 0) {
      elements = 0;
      break;
    }
    elements += (descriptor.sizes[dim] - 1) * std::max<int64_t>(descriptor.strides[dim], 0);
  }
  std::vector<BufferBinding> &buffers = runOf(handle).launch.buffers;
  std::erase_if(buffers,
                [&](const BufferBinding &old) { return old.set == set && old.binding == binding; });
  buffers.push_back(
      {set, binding, static_cast<std::byte *>(descriptor.aligned), elements * elementBytes});
}

} // namespace

void *initVulkan() { return new Run; }
void deinitVulkan(void *run) { delete &runOf(run); }

#define VKSMITH_DEFINE_BIND(RANK, NAME, TYPE)                                                      \
  void bindMemRef##RANK##D##NAME(void *run, uint32_t set, uint32_t binding, const void *memref) {  \
    bind<VksmithMemRef##RANK##D>(run, set, binding, memref, sizeof(TYPE));                         \
  }
VKSMITH_FOR_EACH_BIND(VKSMITH_DEFINE_BIND)

void setBinaryShader(void *run, const void *spirv, uint32_t bytes) {
  std::vector<uint32_t> &words = runOf(run).spirv;
  words.resize(bytes / sizeof(uint32_t));
  std::memcpy(words.data(), spirv, words.size() * sizeof(uint32_t));
  runOf(run).launch.spirv = words;
}

void setEntryPoint(void *run, const char *name) {
  runOf(run).entryPoint = name;
  runOf(run).launch.entryPoint = runOf(run).entryPoint;
}

void setNumWorkGroups(void *run, uint32_t x, uint32_t y, uint32_t z) {
  runOf(run).launch.grid = {x, y, z};
}

void runOnVulkan(void *run) { launchAndPrint(runOf(run).launch); }
