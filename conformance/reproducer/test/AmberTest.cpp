#include "conformance/reproducer/Amber.h"

#include "conformance/spirv/test/TestKernel.h"

namespace vksmith::reproducer {
namespace {

using spirv_eval::assemble;
using spirv_eval::TestKernel;
using testing::HasSubstr;

TEST(Amber, DescribesTheWholeLaunch) {
  TestKernel kernel;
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

TEST(Amber, AsksForFullSubgroupsWhereTheRuntimeDoes) {
  TestKernel kernel;
  runtime::Launch launch = kernel.launch();
  Target device = {.subgroupSize = 4};
  EXPECT_THAT(*writeAmberScript(launch, {}, device),
              testing::AllOf(HasSubstr("DEVICE_FEATURE SubgroupSizeControl.computeFullSubgroups"),
                             HasSubstr("  SUBGROUP shader\n    FULLY_POPULATED on\n  END\n")));
  device.subgroupSize = 8;
  EXPECT_THAT(*writeAmberScript(launch, {}, device), testing::Not(HasSubstr("SUBGROUP")));
}

TEST(Amber, SharesAliasedBuffersAndExpectsSingleBytes) {
  TestKernel kernel;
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

TEST(Amber, ExpectsAnIntervalByToleranceAndNoOneNaN) {
  TestKernel kernel;
  kernel.data = {0};
  auto scriptFor = [&](Expectation::Float permitted) {
    const Expectation expectation{0, 0, std::vector<std::byte>(4), 0, permitted};
    return *writeAmberScript(kernel.launch(), {&expectation, 1});
  };
  EXPECT_THAT(scriptFor({1, 1 + 0x4p-23, 0}), HasSubstr("IDX 0 TOLERANCE 2 EQ 0x3f800002\n"));
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT(scriptFor({nan, nan, 0x3f800000}), HasSubstr("IDX 0 NE 0x3f800000\n"));
  EXPECT_THAT(scriptFor({1, 1, 0}), HasSubstr("# amber -d -v 1.1 -t spv1.3 FILE\n"));
}

} // namespace
} // namespace vksmith::reproducer
