// Expectations that MLIR's documentation does not state. A maintainer may disagree with them.
#pragma once

#include <string_view>

namespace vksmith::triage {

struct Convention {
  /// It is a finding's key, and so never changes.
  std::string_view name;
  std::string_view explanation;
};

inline constexpr Convention kIndexWidth{
    "index-width", "MLIR leaves the width of `index` to the target. vksmith takes it to be 32 bits "
                   "throughout a kernel, and this result is right for 64."};
inline constexpr Convention kIndexLayout{
    "index-layout", "MLIR does not say how a buffer of `index` lies on a device. vksmith takes it "
                    "to lie as on the host, with 8 bytes to an element."};
inline constexpr Convention kZeroPower{
    "zero-to-the-zero", "MLIR does not say what `math.powf` of 0 and 0 is. vksmith expects 1, as "
                        "C and MLIR's lowering to LLVM have it."};
inline constexpr Convention kBinding{
    "argument-binding",
    "MLIR does not say how a launch binds its arguments. vksmith binds them as "
    "upstream's Vulkan runtime does: in order, and as if they were contiguous."};

} // namespace vksmith::triage
