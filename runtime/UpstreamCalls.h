// The entry points of upstream MLIR's Vulkan runtime, for which this library is a drop-in.
#pragma once

#include <cstddef>
#include <cstdint>

#define VKSMITH_FOR_EACH_RANK(MACRO, NAME, TYPE)                                                   \
  MACRO(1, NAME, TYPE) MACRO(2, NAME, TYPE) MACRO(3, NAME, TYPE)

#define VKSMITH_FOR_EACH_FILL(MACRO)                                                               \
  VKSMITH_FOR_EACH_RANK(MACRO, Float, float)                                                       \
  VKSMITH_FOR_EACH_RANK(MACRO, Int, int32_t)                                                       \
  VKSMITH_FOR_EACH_RANK(MACRO, Int8, int8_t)

#define VKSMITH_FOR_EACH_BIND(MACRO)                                                               \
  VKSMITH_FOR_EACH_RANK(MACRO, Float, float)                                                       \
  VKSMITH_FOR_EACH_RANK(MACRO, Int32, int32_t)                                                     \
  VKSMITH_FOR_EACH_RANK(MACRO, Int16, int16_t)                                                     \
  VKSMITH_FOR_EACH_RANK(MACRO, Int8, int8_t)

#pragma GCC visibility push(default)
extern "C" {

void *mgpuStreamCreate();
void mgpuStreamSynchronize(void *stream);
void mgpuStreamDestroy(void *stream);
void *mgpuModuleLoad(const void *spirv, size_t bytes);
void mgpuModuleUnload(void *module);
void *mgpuModuleGetFunction(void *module, const char *name);
/// `parameters` points at a pointer and a size in bytes for each memref, bound in order in set 0.
void mgpuLaunchKernel(void *function, size_t gridX, size_t gridY, size_t gridZ, size_t blockX,
                      size_t blockY, size_t blockZ, int32_t sharedBytes, void *stream,
                      void **parameters, void **extra, size_t parameterCount);

#define VKSMITH_DECLARE_FILL(RANK, NAME, TYPE)                                                     \
  void _mlir_ciface_fillResource##RANK##D##NAME(const void *memref, TYPE value);
VKSMITH_FOR_EACH_FILL(VKSMITH_DECLARE_FILL)
}
#pragma GCC visibility pop
