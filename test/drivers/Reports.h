// What an imitated driver says of itself. `imitate` edits the real driver's answer.
#pragma once

#include "test/drivers/Modes.h"

#include <vulkan/vulkan_core.h>

#include <vector>

namespace vksmith::imitation {

/// The structure of this type in a pNext chain, or null.
template <typename Structure>
Structure *findIn(const void *chain, VkStructureType type) {
  auto *link = static_cast<VkBaseOutStructure *>(const_cast<void *>(chain));
  while (link && link->sType != type)
    link = link->pNext;
  return reinterpret_cast<Structure *>(link);
}

void imitate(const Mode &mode, VkPhysicalDeviceProperties &properties);
void imitate(const Mode &mode, VkPhysicalDeviceProperties2 &properties);
void imitate(const Mode &mode, VkPhysicalDeviceFeatures &features);
void imitate(const Mode &mode, VkPhysicalDeviceFeatures2 &features);

std::vector<VkExtensionProperties> extensionsOf(const Mode &mode);

} // namespace vksmith::imitation
