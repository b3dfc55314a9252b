// A small module to write tests around.
#pragma once

#include "conformance/spirv/Evaluator.h"

#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

namespace vksmith::spirv_eval {

inline std::vector<uint32_t> assemble(const std::string &text) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_3);
  tools.SetMessageConsumer([](spv_message_level_t, const char *, const spv_position_t &,
                              const char *message) { ADD_FAILURE() << message; });
  std::vector<uint32_t> words;
  tools.Assemble(text, &words);
  return words;
}

/// A kernel that stores the %r of its body to word %id of the buffer, whose old value is %x.
struct TestKernel {
  std::string body = "%r = OpCopyObject %u32 %x";
  std::vector<uint32_t> data = {0, 0, 0, 0};
  std::string modes = "", decorations = "", functions = "";
  uint32_t pushConstant = 100;
  std::vector<uint32_t> words = {};

  runtime::Launch launch() {
    words = assemble(R"(
      OpCapability Shader OpCapability Int8 OpCapability Int64 OpCapability Float16
      OpCapability GroupNonUniformArithmetic OpCapability GroupNonUniformClustered
      OpCapability GroupNonUniformShuffle OpCapability GroupNonUniformBallot
      OpCapability SignedZeroInfNanPreserve OpExtension "SPV_KHR_float_controls"
      OpExtension "SPV_KHR_no_integer_wrap_decoration"
      %glsl = OpExtInstImport "GLSL.std.450" OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %globalId )" +
                     modes + R"(
      OpDecorate %globalId BuiltIn GlobalInvocationId OpDecorate %size BuiltIn WorkgroupSize
      OpDecorate %sizeX SpecId 0 OpDecorate %words ArrayStride 4
      OpDecorate %Buffer Block OpMemberDecorate %Buffer 0 Offset 0
      OpDecorate %Push Block OpMemberDecorate %Push 0 Offset 0
      OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0 )" +
                     decorations + R"(
      %void = OpTypeVoid %bool = OpTypeBool %u8 = OpTypeInt 8 0 %u32 = OpTypeInt 32 0
      %u64 = OpTypeInt 64 0 %f16 = OpTypeFloat 16 %f32 = OpTypeFloat 32
      %v2 = OpTypeVector %u32 2 %v3 = OpTypeVector %u32 3 %v4 = OpTypeVector %u32 4
      %bytes = OpTypeVector %u8 4 %pair = OpTypeStruct %u32 %u32
      %0 = OpConstant %u32 0 %1 = OpConstant %u32 1 %2 = OpConstant %u32 2 %3 = OpConstant %u32 3
      %4 = OpConstant %u32 4 %32 = OpConstant %u32 32 %255 = OpConstant %u32 255
      %sharedOnly = OpConstant %u32 0x108 %allMemory = OpConstant %u32 0x148
      %half = OpConstant %f32 0.5 %minusZero = OpConstant %f32 -0.0 %undef = OpUndef %u32
      %sizeX = OpSpecConstant %u32 1 %size = OpSpecConstantComposite %v3 %sizeX %1 %1
      %words = OpTypeRuntimeArray %u32 %four = OpTypeArray %u32 %4
      %Buffer = OpTypeStruct %words %Push = OpTypeStruct %u32
      %pBuffer = OpTypePointer StorageBuffer %Buffer %pWord = OpTypePointer StorageBuffer %u32
      %pPush = OpTypePointer PushConstant %Push %pPushed = OpTypePointer PushConstant %u32
      %pFour = OpTypePointer Workgroup %four %pShared = OpTypePointer Workgroup %u32
      %pInput = OpTypePointer Input %v3 %pLocal = OpTypePointer Function %u32
      %buffer = OpVariable %pBuffer StorageBuffer %push = OpVariable %pPush PushConstant
      %shared = OpVariable %pFour Workgroup %globalId = OpVariable %pInput Input
      %Main = OpTypeFunction %void %Unary = OpTypeFunction %u32 %u32
      %main = OpFunction %void None %Main %entry = OpLabel %local = OpVariable %pLocal Function
      %ids = OpLoad %v3 %globalId %id = OpCompositeExtract %u32 %ids 0
      %at = OpAccessChain %pWord %buffer %0 %id %x = OpLoad %u32 %at %f = OpBitcast %f32 %x
      )" + body + " OpStore %at %r OpReturn OpFunctionEnd " +
                     functions);
    runtime::Launch launch;
    launch.spirv = words;
    launch.entryPoint = "main";
    launch.block[0] = data.size();
    launch.buffers = {{0, 0, reinterpret_cast<std::byte *>(data.data()), data.size() * 4}};
    launch.pushConstants = std::as_bytes(std::span(&pushConstant, 1));
    return launch;
  }
  Evaluation run(Liberties liberties = Liberties::None) {
    return evaluate(launch(), 4, 10000, liberties);
  }
  std::vector<uint32_t> results() {
    const Evaluation evaluation = run();
    EXPECT_EQ(evaluation.status, Evaluation::Status::Finished) << evaluation.failure.describe();
    return data;
  }
};

} // namespace vksmith::spirv_eval
