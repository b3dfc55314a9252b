/* The explicit call sequence of MLIR's first Vulkan runner, over vksmith's runtime:
 *
 *   void *run = initVulkan();
 *   bindMemRef1DFloat(run, 0, 0, &descriptor);    once for each buffer
 *   setBinaryShader(run, spirv, sizeInBytes);
 *   setEntryPoint(run, "kernel");
 *   setNumWorkGroups(run, x, y, z);
 *   runOnVulkan(run);                             as often as needed
 *   deinitVulkan(run);
 *
 * Handles are cheap: they share the process's device and its cached pipelines. One thread at a
 * time may use a handle. Failures go to the handler of vksmithSetErrorHandler. */
#ifndef VKSMITH_VULKAN_CALLS_H
#define VKSMITH_VULKAN_CALLS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* MLIR's C-interface memref descriptors. The offset and the strides count elements. */
struct VksmithMemRef1D {
  void *allocated, *aligned;
  int64_t offset, sizes[1], strides[1];
};
struct VksmithMemRef2D {
  void *allocated, *aligned;
  int64_t offset, sizes[2], strides[2];
};
struct VksmithMemRef3D {
  void *allocated, *aligned;
  int64_t offset, sizes[3], strides[3];
};

void *initVulkan(void);
void deinitVulkan(void *run);

/* Each binds the bytes from `aligned` to the memref's last element, in place of any earlier
 * buffer at that set and binding. `memref` points to the descriptor of the rank in the name. The
 * descriptor is read now, and its elements at each runOnVulkan. */
void bindMemRef1DFloat(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef2DFloat(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef3DFloat(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef1DInt32(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef2DInt32(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef3DInt32(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef1DInt16(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef2DInt16(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef3DInt16(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef1DInt8(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef2DInt8(void *run, uint32_t set, uint32_t binding, const void *memref);
void bindMemRef3DInt8(void *run, uint32_t set, uint32_t binding, const void *memref);

/* Both copy their argument. The module fixes the workgroup size. */
void setBinaryShader(void *run, const void *spirv, uint32_t bytes);
void setEntryPoint(void *run, const char *name);

void setNumWorkGroups(void *run, uint32_t x, uint32_t y, uint32_t z);

/* Returns once the results are in the bound memrefs. */
void runOnVulkan(void *run);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
