#include "conformance/spirv/Disassembly.h"
#include "conformance/spirv/Evaluator.h"

#include "conformance/spirv/test/TestKernel.h"

#include <bit>

namespace vksmith::spirv_eval {
namespace {

using Status = Evaluation::Status;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<uint32_t> results(std::string body, std::vector<uint32_t> data) {
  return TestKernel{std::move(body), std::move(data)}.results();
}

std::string fault(std::string body, std::vector<uint32_t> data, std::string decorations = "") {
  const Evaluation evaluation =
      TestKernel{std::move(body), std::move(data), "", std::move(decorations)}.run();
  EXPECT_EQ(evaluation.status, Status::Undefined) << evaluation.failure.describe();
  return evaluation.failure.notes + ": " + evaluation.failure.summary();
}

uint32_t bits(float number) { return std::bit_cast<uint32_t>(number); }

TEST(Evaluator, RunsEveryWorkgroupWithItsPushConstants) {
  TestKernel kernel{
      "%p = OpAccessChain %pPushed %push %0 %v = OpLoad %u32 %p %r = OpIAdd %u32 %v %id"};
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
  TestKernel kernel{"%r = OpFunctionCall %u32 %pick %x", {7, 8}};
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
    return TestKernel{"OpStore %at %id OpControlBarrier %2 %2 " + semantics +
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

TEST(Evaluator, TakesOnlyTheLibertiesThatTheModuleLeaves) {
  const auto liberty = [](const std::string &op, uint32_t x, std::string modes,
                          Liberties liberties = Liberties::PositiveZeros) {
    return TestKernel{"%y = " + op + " %r = OpBitcast %u32 %y", {x}, std::move(modes)}
        .run(liberties)
        .firstLiberty.value_or("");
  };
  const std::string preserve = "OpExecutionMode %main SignedZeroInfNanPreserve 32";
  EXPECT_THAT(liberty("OpFNegate %f32 %f", 0, ""), HasSubstr("OpFNegate"));
  EXPECT_EQ(liberty("OpFNegate %f32 %f", 0, "", Liberties::LoseSpecials), "");
  EXPECT_EQ(liberty("OpFNegate %f32 %f", bits(1), ""), "");
  EXPECT_EQ(liberty("OpFNegate %f32 %f", 0, preserve), "");
  EXPECT_THAT(liberty("OpCopyObject %f32 %f", bits(INFINITY), ""), HasSubstr("OpCopyObject"));
  EXPECT_EQ(liberty("OpCopyObject %f32 %f", bits(INFINITY), preserve), "");
  EXPECT_THAT(liberty("OpExtInst %f32 %glsl Exp %f", bits(100), preserve), HasSubstr("Exp"));
  EXPECT_EQ(liberty("OpExtInst %f32 %glsl Exp %f", bits(100), preserve, Liberties::None), "");
  EXPECT_THAT(liberty("OpFDiv %f32 %f %f", 0, preserve), HasSubstr("OpFDiv"));
  EXPECT_THAT(liberty("OpConvertUToF %f32 %x", 0, preserve, Liberties::NegativeZeros),
              HasSubstr("OpConvertUToF"));
  EXPECT_THAT(liberty("OpFAdd %f32 %f %f", 1, preserve), HasSubstr("OpFAdd"));
}

TEST(Evaluator, RefusesWhatItCannotRun) {
  const auto refusal = [](const Evaluation &evaluation) {
    return evaluation.status == Status::Unsupported ? evaluation.failure.detail : "";
  };
  EXPECT_THAT(refusal(TestKernel{"%r = OpFAdd %u32 %x %x"}.run()), HasSubstr("invalid"));
  EXPECT_THAT(refusal(TestKernel{"%r = OpExtInst %u32 %glsl PackHalf2x16 %x"}.run()), Not(""));
  EXPECT_THAT(refusal(evaluate({}, 4)), HasSubstr("not a SPIR-V module"));
  TestKernel kernel;
  runtime::Launch launch = kernel.launch();
  EXPECT_THAT(refusal(evaluate(launch, 4, 10)), HasSubstr("budget"));
  launch.buffers.clear();
  EXPECT_THAT(refusal(evaluate(launch, 4)), HasSubstr("no buffer"));
}

TEST(Disassembly, AssemblesAgain) {
  TestKernel kernel;
  const std::string text = disassemble(kernel.launch().spirv);
  EXPECT_THAT(text, HasSubstr("OpEntryPoint GLCompute"));
  EXPECT_EQ(assemble(text).size(), kernel.words.size());
  EXPECT_THAT(disassemble(std::vector<uint32_t>{1, 2}), HasSubstr("not SPIR-V"));
}

} // namespace
} // namespace vksmith::spirv_eval
