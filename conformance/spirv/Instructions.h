// A SPIR-V module's words, cut into instructions.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace vksmith::spirv_eval {

/// What installed SPIR-V headers may be too old to name.
namespace newer {
constexpr auto OpTypeCooperativeMatrix = static_cast<spv::Op>(4456),
               OpMatrixLoad = static_cast<spv::Op>(4457),
               OpMatrixStore = static_cast<spv::Op>(4458),
               OpMatrixMulAdd = static_cast<spv::Op>(4459);
constexpr uint32_t kFastMathDefaultMode = 6028;
} // namespace newer

using Id = uint32_t;
using Words = std::span<const uint32_t>;

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0, result = 0;
  Words operands; ///< Those after the type and the result.
  uint32_t wordOffset = 0;
};

/// Stops before an instruction that is cut short. A specialization constant's op stands for it.
std::vector<Instruction> instructionsOf(Words module);

} // namespace vksmith::spirv_eval
