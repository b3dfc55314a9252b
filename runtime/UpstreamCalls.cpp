#include "runtime/UpstreamCalls.h"

#include "runtime/GlobalDevice.h"

#include "vksmith/runtime.h"
#include "vksmith/vulkan_calls.h"

#include <cstring>
#include <map>
#include <mutex>

using namespace vksmith::runtime;

namespace {

struct Function {
  std::span<const uint32_t> spirv;
  std::string name;
};

struct Module {
  std::vector<uint32_t> spirv;
  std::mutex mutex;
  std::map<std::string, Function> functions;
};

template <typename Descriptor, typename T>
void fill(const void *memref, T value) {
  const auto &[allocated, aligned, offset, sizes, strides] =
      *static_cast<const Descriptor *>(memref);
  std::vector<int64_t> shape(std::begin(sizes), std::end(sizes));
  shape.insert(shape.end(), std::begin(strides), std::end(strides));
  vksmithFill(static_cast<T *>(aligned) + offset, &value, sizeof value, std::ssize(sizes),
              shape.data());
}

} // namespace

// All work runs in one queue, so a stream has no state.
void *mgpuStreamCreate() { return globalDevice(); }
void mgpuStreamSynchronize(void *) { vksmithSynchronize(); }
void mgpuStreamDestroy(void *) {}

void *mgpuModuleLoad(const void *spirv, size_t bytes) {
  auto *module = new Module;
  module->spirv.resize(bytes / sizeof(uint32_t));
  std::memcpy(module->spirv.data(), spirv, module->spirv.size() * sizeof(uint32_t));
  return module;
}

void mgpuModuleUnload(void *module) { delete static_cast<Module *>(module); }

void *mgpuModuleGetFunction(void *handle, const char *name) {
  auto &module = *static_cast<Module *>(handle);
  std::scoped_lock lock(module.mutex);
  return &module.functions.try_emplace(name, Function{module.spirv, name}).first->second;
}

void mgpuLaunchKernel(void *handle, size_t gridX, size_t gridY, size_t gridZ, size_t blockX,
                      size_t blockY, size_t blockZ, int32_t, void *, void **parameters, void **,
                      size_t parameterCount) {
  const auto &function = *static_cast<Function *>(handle);
  if (parameterCount % 2 != 0) {
    report(Error{Error::Kind::BadInput,
                 "kernel '" + function.name +
                     "': mgpuLaunchKernel takes only memrefs, each as a pointer and a size"});
    return;
  }
  Launch launch{
      function.spirv, function.name, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, {}, {}};
  for (size_t i = 0; i < parameterCount; i += 2)
    launch.buffers.push_back({0, static_cast<uint32_t>(i / 2),
                              *static_cast<std::byte **>(parameters[i]),
                              *static_cast<size_t *>(parameters[i + 1])});
  launchAndPrint(launch);
}

#define VKSMITH_DEFINE_FILL(RANK, NAME, TYPE)                                                      \
  void _mlir_ciface_fillResource##RANK##D##NAME(const void *memref, TYPE value) {                  \
    fill<VksmithMemRef##RANK##D>(memref, value);                                                   \
  }
VKSMITH_FOR_EACH_FILL(VKSMITH_DEFINE_FILL)
