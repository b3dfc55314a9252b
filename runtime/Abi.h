// Conventions that compiled modules and the runtime agree on. See docs/abi.md.
#pragma once

#include <cstdint>
#include <string_view>

namespace vksmith::abi {

/// Every Vulkan device takes this much. Larger parameter blocks travel in a buffer.
inline constexpr uint32_t kMaxPushConstantBytes = 128;

/// Specialization constants 0 to 2 hold a workgroup size that is known only at run time.
inline constexpr uint32_t kWorkgroupSizeSpecIds = 3;

/// The print buffer: word 0 counts the words claimed after it.
inline constexpr uint32_t kPrintBufferWords = 1U << 20;

/// Prefixes of the OpStrings that describe a module's printing.
inline constexpr std::string_view kPrintBindingTag = "vksmith.print-binding:";
inline constexpr std::string_view kPrintTag = "vksmith.print:";
inline constexpr std::string_view kAssertTag = "vksmith.assert:";
/// Where the site before it stands in the source.
inline constexpr std::string_view kPlaceTag = "vksmith.place:";

/// The prefix of an OpString that gives the subgroup size for which the kernel was compiled, where
/// that is not the device's usual one.
inline constexpr std::string_view kSubgroupSizeTag = "vksmith.subgroup-size:";

/// The prefix of an OpString that gives the binding of the address table, in set 0. The runtime
/// fills its entry N with the address of binding N, for each lower binding of that set.
inline constexpr std::string_view kAddressBindingTag = "vksmith.address-binding:";
inline constexpr uint32_t kMaxAddressBinding = 256;

} // namespace vksmith::abi
