// The parts of the runtime that need no device.
#include "runtime/DeviceInfo.h"
#include "runtime/Reflection.h"
#include "runtime/test/Shaders.h"

#include <gmock/gmock.h>

#include <bit>
#include <random>

namespace vksmith::runtime::test {
namespace {

using testing::HasSubstr;

TEST(Reflection, FindsBuffersAndWorkgroupSize) {
  Shader shader = accumulate();
  shader.modes = "OpExecutionMode %main LocalSize 8 4 2\n";
  Result<ShaderInfo> info = reflect(shader.assemble(), "main");
  ASSERT_TRUE(info);
  EXPECT_EQ(info->spirvMinor, 3U);
  EXPECT_EQ(info->workgroupSize, (Dim3{8, 4, 2}));
  EXPECT_THAT(info->buffers, testing::ElementsAre(testing::FieldsAre(0, 0, false, false),
                                                  testing::FieldsAre(1, 2, true, false)));
  EXPECT_TRUE(info->features.empty());
  EXPECT_FALSE(info->hasPushConstants);
}

TEST(Reflection, ReadsFeaturesFromCapabilitiesAndModes) {
  Shader shader{.capabilities = R"(OpCapability Int8 OpCapability Float64
    OpCapability RoundingModeRTE OpExtension "SPV_KHR_float_controls")"};
  shader.modes += "OpExecutionMode %main RoundingModeRTE 64\n";
  Result<ShaderInfo> info = reflect(shader.assemble(), "main");
  ASSERT_TRUE(info);
  EXPECT_EQ(info->features,
            FeatureSet({Feature::Int8, Feature::Float64, Feature::RoundToNearest64}));
}

TEST(Reflection, RefusesCapabilitiesThatAreNeverEnabled) {
  Result<ShaderInfo> info =
      reflect(Shader{.capabilities = "OpCapability Geometry"}.assemble(), "main");
  ASSERT_FALSE(info);
  EXPECT_EQ(info.error().kind, Error::Kind::Unsupported);
  EXPECT_THAT(info.error().message, HasSubstr("capability 2"));
}

TEST(Reflection, NamesWhatIsMalformed) {
  auto problemOf = [](std::span<const uint32_t> words, const char *entryPoint) {
    Result<ShaderInfo> info = reflect(words, entryPoint);
    return info ? "" : info.error().message;
  };
  std::vector<uint32_t> words = accumulate().assemble();
  EXPECT_THAT(problemOf(words, "other"), HasSubstr("no compute entry point 'other'"));
  EXPECT_THAT(problemOf({}, "main"), HasSubstr("not a SPIR-V module"));
  EXPECT_THAT(problemOf(std::span(words).subspan(1), "main"), HasSubstr("not a SPIR-V module"));
  EXPECT_THAT(problemOf(std::span(words).first(6), "main"), HasSubstr("cut short at word 5"));
  words[7] = 0;
  EXPECT_THAT(problemOf(words, "main"), HasSubstr("cut short at word 7"));
}

TEST(Reflection, SurvivesTruncationAndGarbage) {
  const std::vector<uint32_t> original = accumulate().assemble();
  size_t refused = 0, tried = 0;
  auto check = [&](const std::vector<uint32_t> &words) {
    Result<ShaderInfo> info = reflect(words, "main");
    ++tried;
    refused += !info;
    EXPECT_TRUE(info || !info.error().message.empty());
  };
  for (auto end = original.begin(); end != original.end(); ++end)
    check({original.begin(), end});
  std::mt19937 random(original.size());
  for (int round = 0; round < 5000; ++round) {
    std::vector<uint32_t> words = original;
    for (int flip = 0; flip < 4; ++flip)
      words[random() % words.size()] ^= 1U << random() % 32;
    check(words);
  }
  EXPECT_GT(refused, 0U);
  EXPECT_LT(refused, tried);
}

std::string format(const char *text, std::vector<PrintArgument> arguments) {
  return formatRecord({text, std::move(arguments)});
}

TEST(Printing, FormatsEachArgumentAtItsOwnType) {
  EXPECT_EQ(format("%d %u %#x", {{false, 8, 0xff}, {false, 8, 0xff}, {false, 32, 0xbeef}}),
            "-1 255 0xbeef");
  EXPECT_EQ(format("%d|%lld", {{false, 64, 1ULL << 40}, {false, 32, 0x80000000}}),
            "1099511627776|-2147483648");
  EXPECT_EQ(
      format("%d %c %-4d|%04d", {{false, 1, 1}, {false, 8, 'x'}, {false, 32, 7}, {false, 32, 7}}),
      "1 x 7   |0007");
  EXPECT_EQ(format("%.2f %e", {{true, 32, std::bit_cast<uint32_t>(1.5F)},
                               {true, 64, std::bit_cast<uint64_t>(-1e100)}}),
            "1.50 -1.000000e+100");
}

TEST(Printing, LeavesUnfittingConversionsAsText) {
  PrintArgument five{false, 32, 5};
  EXPECT_EQ(format("%s %n %f %d %d", {five, five, five, five}), "%s %n %f 5 %d");
  EXPECT_EQ(format("100%% %", {}), "100% %");
  EXPECT_EQ(format("%999999999d", {five}), "%999999999d");
}

TEST(Printing, RefusesMalformedSites) {
  for (const char *text : {"", "i32", "i32,", "i0,:", "i65,:", "x32,:", "i32:%d"})
    EXPECT_FALSE(parsePrintSite(text)) << text;
}

TEST(Printing, DecodesRecordsAndNoticesDamage) {
  std::vector<PrintRecord> sites = {*parsePrintSite(":a:b"), *parsePrintSite("i64,i16,:%llx %d")};
  auto decode = [&](const std::vector<uint32_t> &words) { return decodePrintBuffer(words, sites); };
  auto records = decode({5, 1, 0x89abcdef, 0x1234567, 0xfffe, 0, 99});
  ASSERT_TRUE(records);
  ASSERT_EQ(records->size(), 2U);
  EXPECT_EQ(formatRecord((*records)[0]), "123456789abcdef -2");
  EXPECT_EQ(formatRecord((*records)[1]), "a:b");
  EXPECT_EQ(decode({1, 2}).error().kind, Error::Kind::CorruptPrints);
  EXPECT_EQ(decode({2, 1, 0}).error().kind, Error::Kind::CorruptPrints);
  EXPECT_EQ(decode({3, 0, 0}).error().kind, Error::Kind::Unsupported);
}

TEST(SelectDevice, TakesAnIndexANameOrTheBestKind) {
  std::vector<DeviceInfo> devices = {{"llvmpipe", "lavapipe Mesa", DeviceKind::Cpu, {}},
                                     {"Iris", "Intel", DeviceKind::Integrated, {}},
                                     {"RTX 4090", "NVIDIA", DeviceKind::Discrete, {}}};
  for (auto [selector, index] :
       {std::pair{"", 2U}, {"0", 0}, {"1", 1}, {"IRIS", 1}, {"lavapipe", 0}, {"4090", 2}}) {
    Result<size_t> selected = selectDevice(devices, selector);
    ASSERT_TRUE(selected) << selector;
    EXPECT_EQ(*selected, index) << selector;
  }
  for (const char *selector : {"3", "radeon"}) {
    Result<size_t> selected = selectDevice(devices, selector);
    ASSERT_FALSE(selected) << selector;
    EXPECT_EQ(selected.error().kind, Error::Kind::NoDevice);
    EXPECT_THAT(selected.error().message, HasSubstr("1: Iris, Intel"));
  }
  EXPECT_FALSE(selectDevice({}, ""));
}

} // namespace
} // namespace vksmith::runtime::test
