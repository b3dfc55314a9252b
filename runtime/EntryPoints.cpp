#include "runtime/GlobalDevice.h"
#include "runtime/UpstreamCalls.h"

#include "vksmith/runtime.h"
#include "vksmith/vulkan_calls.h"

namespace vksmith::runtime {

#define VKSMITH_ENTRY(NAME) {#NAME, reinterpret_cast<void *>(&(NAME))},
#define VKSMITH_FILL_ENTRY(RANK, NAME, TYPE) VKSMITH_ENTRY(_mlir_ciface_fillResource##RANK##D##NAME)
#define VKSMITH_BIND_ENTRY(RANK, NAME, TYPE) VKSMITH_ENTRY(bindMemRef##RANK##D##NAME)

std::vector<std::pair<const char *, void *>> entryPoints() {
  // clang-format off
  return {
    VKSMITH_ENTRY(vksmithLaunch) VKSMITH_ENTRY(vksmithSynchronize) VKSMITH_ENTRY(vksmithAllocate)
    VKSMITH_ENTRY(vksmithRelease) VKSMITH_ENTRY(vksmithCopy) VKSMITH_ENTRY(vksmithFill)
    VKSMITH_ENTRY(vksmithNarrowIndex) VKSMITH_ENTRY(initVulkan) VKSMITH_ENTRY(deinitVulkan)
    VKSMITH_ENTRY(setBinaryShader) VKSMITH_ENTRY(setEntryPoint) VKSMITH_ENTRY(setNumWorkGroups)
    VKSMITH_ENTRY(runOnVulkan) VKSMITH_ENTRY(vksmithNoteAllocation)
    VKSMITH_FOR_EACH_BIND(VKSMITH_BIND_ENTRY) VKSMITH_FOR_EACH_FILL(VKSMITH_FILL_ENTRY)
  };
  // clang-format on
}

} // namespace vksmith::runtime
