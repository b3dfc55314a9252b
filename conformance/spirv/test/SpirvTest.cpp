#include "conformance/spirv/Amber.h"
#include "conformance/spirv/Disassembly.h"
#include "conformance/spirv/Evaluator.h"

#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

#include <bit>

namespace vksmith::spirv_eval {
namespace {

using Status = Evaluation::Status;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<uint32_t> assemble(const std::string &text) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_3);
  tools.SetMessageConsumer([](spv_message_level_t, const char *, const spv_position_t &,
                              const char *message) { ADD_FAILURE() << message; });
  std::vector<uint32_t> words;
  tools.Assemble(text, &words);
  return words;
}

/// A kernel that stores the %r of its body to word %id of the buffer, whose old value is %x.
struct Kernel {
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
      %half = OpConstant %f32 0.5 %undef = OpUndef %u32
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
  Evaluation run() { return evaluate(launch(), 4, 10000); }
  std::vector<uint32_t> results() {
    const Evaluation evaluation = run();
    EXPECT_EQ(evaluation.status, Status::Finished) << evaluation.reason << evaluation.instruction;
    return data;
  }
};

std::vector<uint32_t> results(std::string body, std::vector<uint32_t> data) {
  return Kernel{std::move(body), std::move(data)}.results();
}

std::string fault(std::string body, std::vector<uint32_t> data, std::string decorations = "") {
  const Evaluation evaluation =
      Kernel{std::move(body), std::move(data), "", std::move(decorations)}.run();
  EXPECT_EQ(evaluation.status, Status::Undefined) << evaluation.reason;
  return evaluation.instruction + ": " + evaluation.reason;
}

uint32_t bits(float number) { return std::bit_cast<uint32_t>(number); }

TEST(Evaluator, RunsEveryWorkgroupWithItsPushConstants) {
  Kernel kernel{"%p = OpAccessChain %pPushed %push %0 %v = OpLoad %u32 %p %r = OpIAdd %u32 %v %id"};
  runtime::Launch launch = kernel.launch();
  launch.grid[0] = launch.block[0] = 2;
  EXPECT_EQ(evaluate(launch, 4).status, Status::Finished);
  EXPECT_THAT(kernel.data, ElementsAre(100, 101, 102, 103));
}

TEST(Evaluator, ComputesAtEveryWidth) {
  EXPECT_THAT(
      results("%b = OpUConvert %u8 %x %c = OpIAdd %u8 %b %b %r = OpSConvert %u32 %c", {0x141, 3}),
      ElementsAre(0xffffff82, 6));
  EXPECT_THAT(results("%w = OpSConvert %u64 %x %s = OpIMul %u64 %w %w %v = OpBitcast %v2 %s "
                      "%r = OpCompositeExtract %u32 %v 1",
                      {0x80000000}),
              ElementsAre(0x40000000));
  EXPECT_THAT(
      results("%p = OpSMulExtended %pair %x %4 %r = OpCompositeExtract %u32 %p 1", {0x80000000, 1}),
      ElementsAre(0xfffffffe, 0));
  EXPECT_THAT(results("%b = OpBitcast %bytes %x %s = OpVectorShuffle %bytes %b %b 3 2 5 4 "
                      "%r = OpBitcast %u32 %s",
                      {0x01020304}),
              ElementsAre(0x04030201));
  EXPECT_THAT(results("%r = OpExtInst %u32 %glsl FindUMsb %x", {0, 9}), ElementsAre(~0U, 3));
  EXPECT_THAT(
      results("%h = OpFConvert %f16 %f %r = OpConvertFToU %u32 %h", {bits(2049), bits(2051)}),
      ElementsAre(2048, 2052));
  EXPECT_THAT(results("%p = OpExtInst %f32 %glsl Pow %f %half %r = OpBitcast %u32 %p", {bits(9)}),
              ElementsAre(bits(3)));
}

TEST(Evaluator, SwapsPhisAndFollowsSwitchesAndCalls) {
  EXPECT_THAT(results(R"(OpBranch %loop %loop = OpLabel %i = OpPhi %u32 %0 %entry %j %loop
      %r = OpPhi %u32 %1 %entry %other %loop %other = OpPhi %u32 %2 %entry %r %loop
      %j = OpIAdd %u32 %i %1 %more = OpULessThan %bool %i %x
      OpLoopMerge %end %loop None OpBranchConditional %more %loop %end %end = OpLabel)",
                      {0, 1, 2}),
              ElementsAre(1, 2, 1));
  Kernel kernel{"%r = OpFunctionCall %u32 %pick %x", {7, 8}};
  kernel.functions = R"(%pick = OpFunction %u32 None %Unary %a = OpFunctionParameter %u32
      %first = OpLabel OpSelectionMerge %rest None OpSwitch %a %rest 8 %eight
      %eight = OpLabel OpReturnValue %32 %rest = OpLabel OpReturnValue %a OpFunctionEnd)";
  EXPECT_THAT(kernel.results(), ElementsAre(7, 32));
}

TEST(Evaluator, SharesMemoryAcrossBarriersAndAtomics) {
  EXPECT_THAT(results(R"(%mine = OpAccessChain %pShared %shared %id OpStore %mine %x
      OpControlBarrier %2 %2 %sharedOnly %k = OpISub %u32 %3 %id
      %theirs = OpAccessChain %pShared %shared %k %r = OpLoad %u32 %theirs)",
                      {5, 6, 7, 8}),
              ElementsAre(8, 7, 6, 5));
  EXPECT_THAT(results(R"(%sum = OpAccessChain %pShared %shared %0 OpAtomicStore %sum %2 %0 %0
      OpControlBarrier %2 %2 %sharedOnly %r = OpAtomicIAdd %u32 %sum %2 %0 %x)",
                      {5, 6, 7}),
              ElementsAre(0, 5, 11));
}

TEST(Evaluator, ReportsBuffersThatABarrierDoesNotOrder) {
  const auto read = [](const std::string &semantics) {
    return Kernel{"OpStore %at %id OpControlBarrier %2 %2 " + semantics +
                  R"( %k = OpISub %u32 %3 %id
      %p = OpAccessChain %pWord %buffer %0 %k %r = OpLoad %u32 %p OpControlBarrier %2 %2 %allMemory)"}
        .run()
        .unsynchronizedRead;
  };
  EXPECT_THAT(read("%sharedOnly"), testing::Optional(HasSubstr("OpLoad")));
  EXPECT_EQ(read("%allMemory"), std::nullopt);
}

TEST(Evaluator, RunsGroupOpsOnTheActiveLanes) {
  EXPECT_THAT(results("%r = OpGroupNonUniformIAdd %u32 %3 Reduce %x", {1, 2, 3, 4, 5, 6}),
              ElementsAre(10, 10, 10, 10, 11, 11));
  EXPECT_THAT(results("%r = OpGroupNonUniformIMul %u32 %3 ExclusiveScan %x", {2, 3, 4}),
              ElementsAre(1, 2, 6));
  EXPECT_THAT(results("%r = OpGroupNonUniformUMax %u32 %3 ClusteredReduce %x %2", {1, 2, 4, 3}),
              ElementsAre(2, 2, 4, 4));
  EXPECT_THAT(results("%r = OpGroupNonUniformShuffleXor %u32 %3 %x %1", {5, 6}), ElementsAre(6, 5));
  EXPECT_THAT(results(R"(%c = OpIEqual %bool %x %1 %b = OpGroupNonUniformBallot %v4 %3 %c
      %r = OpCompositeExtract %u32 %b 0)",
                      {1, 0, 1}),
              ElementsAre(5, 5, 5));
  // The merge block comes first in the module, yet its lanes wait for those within the selection.
  EXPECT_THAT(results(R"(%c = OpULessThan %bool %id %2 OpSelectionMerge %end None
      OpBranchConditional %c %then %end %end = OpLabel %v = OpPhi %u32 %some %then %0 %entry
      %r = OpGroupNonUniformIAdd %u32 %3 Reduce %v OpBranch %last %then = OpLabel
      %some = OpGroupNonUniformIAdd %u32 %3 Reduce %x OpBranch %end %last = OpLabel)",
                      {1, 2, 4, 8}),
              ElementsAre(6, 6, 6, 6));
}

TEST(Evaluator, FindsUndefinedBehaviour) {
  EXPECT_THAT(fault("%r = OpUDiv %u32 %1 %x", {0}), HasSubstr("division by zero"));
  EXPECT_THAT(fault("%r = OpConvertFToS %u32 %f", {bits(3e9)}), HasSubstr("does not fit"));
  EXPECT_THAT(fault("%r = OpIAdd %u32 %x %1", {0x7fffffff}, "OpDecorate %r NoSignedWrap"),
              HasSubstr("NoSignedWrap"));
  EXPECT_THAT(results("%r = OpIAdd %u32 %x %1", {0x7fffffff}), ElementsAre(0x80000000));
  EXPECT_THAT(fault("%p = OpAccessChain %pWord %buffer %0 %x %r = OpLoad %u32 %p", {1}),
              HasSubstr("out of bounds"));
  EXPECT_THAT(
      fault(R"(%r = OpCopyObject %u32 %x %c = OpIEqual %bool %id %0 OpSelectionMerge %end None
      OpBranchConditional %c %then %end %then = OpLabel OpControlBarrier %2 %2 %sharedOnly
      OpBranch %end %end = OpLabel)",
            {0, 0}),
      HasSubstr("not every invocation"));
}

TEST(Evaluator, FollowsUndefinedValuesToWhereTheyMatter) {
  EXPECT_THAT(
      fault("%s = OpSRem %u32 %x %3 %r = OpIAdd %u32 %s %1", {~0U}),
      testing::AllOf(HasSubstr("= OpSRem %uint"), HasSubstr("reaches a buffer at OpStore")));
  EXPECT_THAT(fault("%r = OpShiftLeftLogical %u32 %1 %x", {32}), HasSubstr("shift"));
  EXPECT_THAT(fault("%r = OpLoad %u32 %local", {0}), HasSubstr("before it is written"));
  EXPECT_THAT(fault("%p = OpAccessChain %pWord %buffer %0 %undef %r = OpLoad %u32 %p", {0}),
              HasSubstr("an address"));
  EXPECT_THAT(fault("%m = OpExtInst %f32 %glsl FMax %f %half %r = OpBitcast %u32 %m", {0x7fc00000}),
              HasSubstr("NaN"));
  EXPECT_THAT(fault("%r = OpGroupNonUniformShuffle %u32 %3 %x %2", {0, 0}),
              HasSubstr("not active"));
  EXPECT_THAT(results(R"(%s = OpShiftLeftLogical %u32 %1 %x %c = OpULessThan %bool %x %32
      %r = OpSelect %u32 %c %s %0)",
                      {32, 4}),
              ElementsAre(0, 16));
}

TEST(Evaluator, KnowsTheWrittenByteOfAnUnwrittenWord) {
  const std::string storeByte = R"(%p = OpAccessChain %pShared %shared %0 %keep = OpNot %u32 %255
      %old = OpAtomicLoad %u32 %p %2 %0 %rest = OpBitwiseAnd %u32 %old %keep
      %new = OpBitwiseOr %u32 %rest %x %seen = OpAtomicCompareExchange %u32 %p %2 %0 %0 %new %old
      %done = OpIEqual %bool %seen %old %word = OpLoad %u32 %p %w = OpSelect %u32 %done %word %0 )";
  EXPECT_THAT(results(storeByte + "%r = OpBitwiseAnd %u32 %w %255", {42}), ElementsAre(42));
  EXPECT_THAT(fault(storeByte + "%r = OpShiftRightLogical %u32 %w %1", {42}),
              HasSubstr("Workgroup"));
}

TEST(Evaluator, ReportsSpecialsThatNothingPreserves) {
  const auto special = [](const std::string &op, uint32_t x, std::string modes) {
    return Kernel{"%y = " + op + " %r = OpBitcast %u32 %y", {x}, std::move(modes)}
        .run()
        .unpreservedSpecial;
  };
  const std::string preserve = "OpExecutionMode %main SignedZeroInfNanPreserve 32";
  EXPECT_THAT(special("OpFNegate %f32 %f", 0, ""), testing::Optional(HasSubstr("OpFNegate")));
  EXPECT_EQ(special("OpFNegate %f32 %f", bits(1), ""), std::nullopt);
  EXPECT_EQ(special("OpFNegate %f32 %f", 0, preserve), std::nullopt);
  EXPECT_NE(special("OpExtInst %f32 %glsl Exp %f", bits(100), preserve), std::nullopt);
}

TEST(Evaluator, RefusesWhatItCannotRun) {
  const auto refusal = [](const Evaluation &evaluation) {
    return evaluation.status == Status::Unsupported ? evaluation.reason : "";
  };
  EXPECT_THAT(refusal(Kernel{"%r = OpFAdd %u32 %x %x"}.run()), HasSubstr("invalid"));
  EXPECT_THAT(refusal(Kernel{"%r = OpExtInst %u32 %glsl PackHalf2x16 %x"}.run()), Not(""));
  EXPECT_THAT(refusal(evaluate({}, 4)), HasSubstr("not a SPIR-V module"));
  Kernel kernel;
  runtime::Launch launch = kernel.launch();
  EXPECT_THAT(refusal(evaluate(launch, 4, 10)), HasSubstr("budget"));
  launch.buffers.clear();
  EXPECT_THAT(refusal(evaluate(launch, 4)), HasSubstr("no buffer"));
}

TEST(Disassembly, AssemblesAgain) {
  Kernel kernel;
  const std::string text = disassemble(kernel.launch().spirv);
  EXPECT_THAT(text, HasSubstr("OpEntryPoint GLCompute"));
  EXPECT_EQ(assemble(text).size(), kernel.words.size());
  EXPECT_THAT(disassemble(std::vector<uint32_t>{1, 2}), HasSubstr("not SPIR-V"));
}

TEST(Amber, DescribesTheWholeLaunch) {
  Kernel kernel;
  kernel.data = {1, 2, 3, 0xdeadbeef};
  kernel.modes = "OpName %x \"THE END\" OpName %at \"END\"";
  runtime::Launch launch = kernel.launch();
  launch.grid = {5, 6, 7};
  const Expectation expectation{0, 8, {std::byte{1}, std::byte{2}, std::byte{0}, std::byte{0}}};
  const std::string script = *writeAmberScript(launch, {&expectation, 1});
  for (const char *part :
       {"#!amber\n", "DEVICE_FEATURE shaderInt64\n",
        "DEVICE_EXTENSION VK_KHR_shader_float16_int8\n",
        "BUFFER buffer_0_0 DATA_TYPE uint32 DATA\n 0x1 0x2 0x3 0xdeadbeef\nEND\n",
        "BUFFER push_constants DATA_TYPE uint32 DATA\n 0x64\nEND\n",
        "ATTACH shader ENTRY_POINT main SPECIALIZE 0 AS uint32 4 ",
        "BIND BUFFER buffer_0_0 AS storage DESCRIPTOR_SET 0 BINDING 0\n", "RUN pipeline 5 6 7\n",
        "EXPECT buffer_0_0 IDX 8 EQ 0x201\n"})
    EXPECT_THAT(script, HasSubstr(part));
  const std::string head = "SPIRV-ASM TARGET_ENV spv1.3\n";
  const size_t begin = script.find(head) + head.size();
  EXPECT_EQ(assemble(script.substr(begin, script.find("END", begin) - begin)).size(),
            kernel.words.size());
}

TEST(Amber, SharesAliasedBuffersAndExpectsSingleBytes) {
  Kernel kernel;
  kernel.data = {0, 0x0201};
  runtime::Launch launch = kernel.launch();
  launch.buffers.push_back({0, 1, launch.buffers[0].data, 8});
  launch.buffers[0].data += 4;
  launch.buffers[0].size = 4;
  Expectation expectation{0, 1, {std::byte{9}}};
  const std::string script = *writeAmberScript(launch, {&expectation, 1});
  EXPECT_THAT(script,
              HasSubstr("BUFFER buffer_0_1 DATA_TYPE uint8 DATA\n 0x0 0x0 0x0 0x0 0x1 0x2"));
  EXPECT_THAT(script, HasSubstr("BINDING 0 DESCRIPTOR_OFFSET 4 DESCRIPTOR_RANGE 4\n"));
  EXPECT_THAT(script, HasSubstr("EXPECT buffer_0_1 IDX 5 EQ 0x9\n"));
  expectation.byteOffset = 4;
  EXPECT_FALSE(writeAmberScript(launch, {&expectation, 1}));
}

} // namespace
} // namespace vksmith::spirv_eval
