#include "runtime/test/Shaders.h"

#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>

namespace vksmith::runtime::test {
namespace {

constexpr const char *kEntryPoint = R"(
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %globalId
)";

constexpr const char *kDecorations = R"(
  OpDecorate %globalId BuiltIn GlobalInvocationId
  OpDecorate %words ArrayStride 4
  OpDecorate %block Block
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %a DescriptorSet 0
  OpDecorate %a Binding 0
  OpDecorate %b DescriptorSet 1
  OpDecorate %b Binding 2
  %void = OpTypeVoid
  %signature = OpTypeFunction %void
  %u32 = OpTypeInt 32 0
  %u32x3 = OpTypeVector %u32 3
  %words = OpTypeRuntimeArray %u32
  %block = OpTypeStruct %words
  %blockPointer = OpTypePointer StorageBuffer %block
  %wordPointer = OpTypePointer StorageBuffer %u32
  %idPointer = OpTypePointer Input %u32x3
  %zero = OpConstant %u32 0
  %one = OpConstant %u32 1
  %two = OpConstant %u32 2
  %globalId = OpVariable %idPointer Input
  %a = OpVariable %blockPointer StorageBuffer
  %b = OpVariable %blockPointer StorageBuffer
)";

constexpr const char *kPrologue = R"(
  %main = OpFunction %void None %signature
  %entry = OpLabel
  %id = OpLoad %u32x3 %globalId
  %i = OpCompositeExtract %u32 %id 0
  %aSlot = OpAccessChain %wordPointer %a %zero %i
  %bSlot = OpAccessChain %wordPointer %b %zero %i
)";

} // namespace

std::vector<uint32_t> Shader::assemble() const {
  std::string text = "OpCapability Shader\n" + capabilities + kEntryPoint + modes + annotations +
                     kDecorations + declarations + kPrologue + body + "\nOpReturn\nOpFunctionEnd";
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer([](spv_message_level_t, const char *, const spv_position_t &,
                              const char *message) { ADD_FAILURE() << message; });
  std::vector<uint32_t> words;
  EXPECT_TRUE(tools.Assemble(text, &words) && tools.Validate(words));
  return words;
}

Shader accumulate() {
  return {.annotations = "OpDecorate %a NonWritable\n", .body = R"(
    %x = OpLoad %u32 %aSlot
    %y = OpLoad %u32 %bSlot
    %sum = OpIAdd %u32 %x %y
    OpStore %bSlot %sum)"};
}

} // namespace vksmith::runtime::test
