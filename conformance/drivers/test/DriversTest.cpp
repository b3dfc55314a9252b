#include "conformance/drivers/Complaints.h"
#include "conformance/drivers/KnownFaults.h"
#include "conformance/spirv/Disassembly.h"
#include "conformance/spirv/test/TestKernel.h"

#include "llvm/Support/FileSystem.h"

#include <bit>

namespace vksmith::drivers {
namespace {

using spirv_eval::TestKernel;
using testing::HasSubstr;

llvm::Expected<std::vector<KnownFault>> parseOne(const std::string &fields) {
  return parseKnownFaults(R"({"format": 1, "faults": [{)" + fields + "}]}");
}

TEST(KnownFaults, GoByDriverAndVersion) {
  KnownFault fault = llvm::cantFail(
      parseOne(R"("name": "a", "driver": "lavapipe", "since": "22.3", "before": "25")"))[0];
  auto afflicts = [&](const char *driver) { return fault.afflicts({"", driver, {}, {}}); };
  EXPECT_TRUE(afflicts("lavapipe Mesa 22.3.0 (LLVM 26.0.6)"));
  EXPECT_TRUE(afflicts("Lavapipe Mesa 24.10.1-devel"));
  EXPECT_FALSE(afflicts("lavapipe Mesa 22.2.9"));
  EXPECT_FALSE(afflicts("lavapipe Mesa 25.0.0"));
  EXPECT_FALSE(afflicts("lavapipe"));
  EXPECT_FALSE(afflicts("radv Mesa 23.0"));
}

TEST(KnownFaults, NameWhatIsWrongWithAFile) {
  for (auto [fields, said] : {
           std::pair{R"("name": "../a", "driver": "x")", "fault 1: \"name\" must be"},
           {R"("name": "a")", "\"driver\" must be"},
           {R"("name": "a", "driver": "x", "since": 22)", "\"since\" must be a version"},
           {R"("name": "a", "driver": "x", "befor": "2")", "there is no field \"befor\""},
           {R"("name": "a", "driver": "x", "lowering_workaround": "y")", "one of carry-loop"},
       })
    EXPECT_THAT(llvm::toString(parseOne(fields).takeError()), HasSubstr(said));
  EXPECT_THAT(llvm::toString(parseKnownFaults(R"({"format": 2})").takeError()),
              HasSubstr("newer vksmith"));
}

TEST(KnownFaults, EachRecordedOneHasItsReproducer) {
  ASSERT_FALSE(recordedFaults().empty());
  for (const KnownFault &fault : recordedFaults())
    EXPECT_TRUE(llvm::sys::fs::is_regular_file(VKSMITH_SOURCE_DIR "/" + fault.reproducer))
        << fault.name;
}

/// Checks that the results stay the same, and returns how many operands were hidden.
size_t hide(const std::string &body, const Hiding &hiding) {
  TestKernel plain{body, {std::bit_cast<uint32_t>(-1.5F), 7, 0, 0x7f800000}}, changed = plain;
  runtime::Launch launch = changed.launch();
  std::vector<uint32_t> words = llvm::cantFail(hideOperands(launch.spirv, hiding));
  launch.spirv = words;
  spirv_eval::Evaluation evaluation = spirv_eval::evaluate(launch, 4);
  EXPECT_EQ(evaluation.status, spirv_eval::Evaluation::Status::Finished)
      << evaluation.failure.describe();
  EXPECT_EQ(changed.data, plain.results());
  return llvm::StringRef(spirv_eval::disassemble(words)).count("OpSelect");
}

TEST(Hiding, TakesEveryNumberOfAListedInstruction) {
  const char *body = "%v = OpCompositeConstruct %v2 %x %3 %m = OpExtInst %v2 %glsl SMin %v %v "
                     "%e = OpCompositeExtract %u32 %m 0 %r = OpIAdd %u32 %e %2";
  EXPECT_EQ(hide(body, {}), 0U);
  EXPECT_EQ(hide(body, {{}, {"SMin"}}), 2U);
  EXPECT_EQ(hide(body, {{}, {"SMin", "OpIAdd", "OpStore"}}), 5U);
}

TEST(Hiding, TakesNoConstantButAFloatZero) {
  const char *body = "%a = OpFMul %f32 %f %half %b = OpFSub %f32 %minusZero %a "
                     "%c = OpBitcast %u32 %b %r = OpIAdd %u32 %c %0";
  EXPECT_EQ(hide(body, {{"OpFMul", "OpIAdd"}, {}}), 0U);
  EXPECT_EQ(hide(body, {{"OpFSub"}, {}}), 1U);
}

TEST(Complaints, GoByTheRuleAndNotByTheRegisters) {
  auto detailOf = [](const std::string &instruction) {
    return complaintIn("noise\nACO ERROR:\n    In file aco_validate.cpp:93\n    Bad operand: " +
                       instruction + "\nACO ERROR:\n    Later: x\n")
        .value_or(CheckResult())
        .failure.detail;
  };
  EXPECT_EQ(detailOf("v1: %5 = v_mul_f32 %3, %4"), "Bad operand");
  EXPECT_EQ(detailOf("v1: %9 = v_mul_f32 %1, %2"), "Bad operand");
  EXPECT_FALSE(complaintIn("WARNING: radv is not a conformant Vulkan implementation\n"));
}

} // namespace
} // namespace vksmith::drivers
