/* The calls that host code from vksmith's own lowering makes. See docs/abi.md.
 *
 * All of them use one device, opened at the first call and kept for the life of the process.
 * The variable VKSMITH_DEVICE chooses it by index or by a part of its name. Any thread may call. */
#ifndef VKSMITH_RUNTIME_H
#define VKSMITH_RUNTIME_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Receives each failure of any call in libvksmith_runtime, with the exit status that vksmith
 * gives it: 1 for a failed device or assertion, 2 for bad input, 77 for a missing feature or a
 * passed limit. If the handler returns, so does the call. Compiled code checks no results, so
 * the default handler, which a null one restores, prints the message and exits. */
void vksmithSetErrorHandler(void (*handler)(int status, const char *message));

/* `buffers` holds four numbers for each buffer: set, binding, address and size in bytes.
 * `sizes` holds the grid's three dimensions, then the block's. */
void vksmithLaunch(const void *spirv, int64_t spirvBytes, const char *entryPoint,
                   const int64_t *sizes, const int64_t *buffers, int64_t bufferCount,
                   const void *pushConstants, int64_t pushConstantBytes);

/* Waits for all earlier work. */
void vksmithSynchronize(void);

/* Only vksmithCopy, vksmithFill and kernels may touch the memory, unless `hostShared` is set. */
void *vksmithAllocate(int64_t bytes, int64_t hostShared);
void vksmithRelease(void *allocation);

/* Copies between two strided arrays, each in host or device memory. `shape` holds `rank` sizes,
 * then the strides of `to`, then those of `from`, all in elements. */
void vksmithCopy(void *to, const void *from, int64_t elementBytes, int64_t rank,
                 const int64_t *shape);

/* Sets each element to the bytes at `value`. `shape` holds the sizes, then the strides. */
void vksmithFill(void *to, const void *value, int64_t elementBytes, int64_t rank,
                 const int64_t *shape);

/* From now on, a buffer that lies in these bytes is bound as far as their end, for kernels that
 * reach past a view. With 0 bytes, it forgets the allocation that starts there. */
void vksmithNoteAllocation(const void *start, int64_t bytes);

/* Returns an index as a kernel sees it, and fails if it does not fit a signed 32-bit number. */
int32_t vksmithNarrowIndex(int64_t index);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
