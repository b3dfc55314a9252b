// Launches and copies on the default device, both directly and staged as for a discrete GPU.
#include "runtime/Device.h"
#include "runtime/test/Shaders.h"

#include <gmock/gmock.h>

#include <sys/mman.h>
#include <thread>

namespace vksmith::runtime::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<uint32_t>;

/// No device's minStorageBufferOffsetAlignment is larger.
constexpr size_t kAlignedWords = 256 / sizeof(uint32_t);

std::byte *bytesOf(std::span<uint32_t> words) { return std::as_writable_bytes(words).data(); }

/// One thread for each element of `b`.
Launch over(const Words &spirv, std::span<uint32_t> a, std::span<uint32_t> b) {
  return {.spirv = spirv,
          .entryPoint = "main",
          .grid = {b.size(), 1, 1},
          .buffers = {{0, 0, bytesOf(a), a.size_bytes()}, {1, 2, bytesOf(b), b.size_bytes()}},
          .pushConstants = {}};
}

class DeviceTest : public testing::TestWithParam<bool> {
protected:
  void SetUp() override { open(false); }

  void open(bool timed) {
    auto opened = Device::open({"", timed, GetParam()});
    ASSERT_TRUE(opened) << opened.error().message;
    device = std::move(*opened);
  }

  LaunchReport run(const Launch &launch) {
    Result<LaunchReport> report = device->launch(launch);
    EXPECT_TRUE(report) << report.error().message;
    return report ? *report : LaunchReport();
  }

  std::string refusal(const Launch &launch, Error::Kind kind = Error::Kind::Unsupported) {
    Result<LaunchReport> report = device->launch(launch);
    if (report)
      return "launched";
    EXPECT_EQ(report.error().kind, kind);
    return report.error().message;
  }

  void copy(std::span<uint32_t> to, std::span<uint32_t> from) {
    MaybeError error = device->copy(bytesOf(to), bytesOf(from), from.size_bytes());
    EXPECT_FALSE(error) << error->message;
  }

  std::span<uint32_t> upload(Words words) {
    std::span onDevice(reinterpret_cast<uint32_t *>(*device->allocate(words.size() * 4)),
                       words.size());
    copy(onDevice, words);
    return onDevice;
  }

  Words download(std::span<uint32_t> onDevice) {
    Words words(onDevice.size());
    copy(words, onDevice);
    return words;
  }

  std::unique_ptr<Device> device;
  const Words accumulator = accumulate().assemble();
};

TEST_P(DeviceTest, LaunchesOnHostBuffers) {
  Words a = {1, 2, 3}, b = {10, 20, 30};
  EXPECT_FALSE(run(over(accumulator, a, b)).timing);
  a[0] = 100;
  run(over(accumulator, a, b));
  EXPECT_THAT(b, ElementsAre(111, 24, 36));
  run(over(accumulator, {}, {}));
}

TEST_P(DeviceTest, AliasedBuffersShareMemory) {
  Words spirv = Shader{.annotations = "OpDecorate %a Aliased OpDecorate %b Aliased",
                       .declarations = "%far = OpConstant %u32 " + std::to_string(kAlignedWords),
                       .body = R"(
    %farSlot = OpAccessChain %wordPointer %a %zero %far
    OpStore %bSlot %two
    %seen = OpLoad %u32 %farSlot
    OpStore %aSlot %seen)"}
                    .assemble();
  Words whole(kAlignedWords + 1, 7);
  run(over(spirv, whole, std::span(whole).last(1)));
  EXPECT_EQ(whole.front(), 2U);
  EXPECT_EQ(whole.back(), 2U);

  Launch misaligned = over(spirv, whole, std::span(whole).first(1));
  ++misaligned.buffers[1].data;
  EXPECT_THAT(refusal(misaligned), HasSubstr("minStorageBufferOffsetAlignment"));
}

TEST_P(DeviceTest, NeverWritesHostMemoryThatTheKernelLeftAlone) {
  Shader undecorated = accumulate();
  undecorated.annotations.clear();
  auto *page = static_cast<uint32_t *>(
      mmap(nullptr, 4, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  *page = 5;
  ASSERT_EQ(mprotect(page, 4, PROT_READ), 0);
  Words b = {1};
  run(over(undecorated.assemble(), {page, 1}, b));
  EXPECT_EQ(b[0], 6U);
  munmap(page, 4);
}

TEST_P(DeviceTest, OrdersDependentLaunchesAcrossBatches) {
  std::span<uint32_t> a = upload({1, 2}), b = upload({0, 1});
  Words expectedA = {1, 2}, expectedB = {0, 1};
  // Enough launches to fill a batch.
  for (int step = 0; step < 1100; ++step) {
    run(over(accumulator, a, b));
    for (size_t i = 0; i < 2; ++i)
      expectedB[i] += expectedA[i];
    std::swap(a, b);
    std::swap(expectedA, expectedB);
  }
  EXPECT_EQ(download(a), expectedA);
  EXPECT_EQ(download(b), expectedB);
}

TEST_P(DeviceTest, BindsAnAllocationThatReplacesAReleasedOne) {
  std::span<uint32_t> total = upload({0});
  for (uint32_t value : {1, 20, 300}) {
    std::span<uint32_t> brief = upload({value});
    run(over(accumulator, brief, total));
    EXPECT_FALSE(device->release(bytesOf(brief)));
  }
  EXPECT_THAT(download(total), ElementsAre(321));
}

TEST_P(DeviceTest, BindsScratchMemoryThatHasGrown) {
  Words a = {1}, b = {0}, large(3 << 20, 100);
  for (int round = 0; round < 2; ++round) {
    run(over(accumulator, a, b));
    run(over(accumulator, large, b));
    large.resize(2 * large.size(), 100);
  }
  run(over(accumulator, a, b));
  EXPECT_THAT(b, ElementsAre(203));
}

TEST_P(DeviceTest, BindsEnoughBuffersToFillABatch) {
  constexpr uint32_t kLaunches = 700;
  Words ones(kLaunches, 1);
  std::span<uint32_t> a = upload(ones), total = upload({0});
  for (uint32_t size = 1; size <= kLaunches; ++size)
    run(over(accumulator, a.first(size), total));
  EXPECT_THAT(download(total), ElementsAre(kLaunches));
}

TEST_P(DeviceTest, BindsAndCopiesPartsOfAllocations) {
  std::span<uint32_t> memory = upload({1, 2, 3, 4, 5}), other = upload({0, 0});
  Words a = {10, 20};
  run(over(accumulator, a, memory.subspan(1, 2)));
  EXPECT_THAT(download(memory), ElementsAre(1, 12, 23, 4, 5));
  copy(memory.subspan(1), memory.first(4));
  copy(other, memory.last(2));
  EXPECT_FALSE(device->synchronize());
  EXPECT_THAT(download(memory), ElementsAre(1, 1, 12, 23, 4));
  EXPECT_THAT(download(other), ElementsAre(23, 4));
}

TEST_P(DeviceTest, RefusesMisuseOfAllocations) {
  std::byte *memory = bytesOf(upload({1, 2}));
  Words host(4);
  EXPECT_THAT(device->copy(bytesOf(host), memory + 4, 8).value().message,
              HasSubstr("past the end"));
  EXPECT_EQ(device->release(memory + 4).value().kind, Error::Kind::BadInput);
  EXPECT_FALSE(device->release(memory));
  EXPECT_EQ(device->release(memory).value().kind, Error::Kind::BadInput);
  EXPECT_THAT(device->allocate(SIZE_MAX).error().message, HasSubstr("maxMemoryAllocationSize"));
}

TEST_P(DeviceTest, SpecializesTheBlockSizeAndPushesConstants) {
  Words spirv = Shader{.annotations = R"(
    OpDecorate %sizeX SpecId 0
    OpDecorate %size BuiltIn WorkgroupSize
    OpDecorate %parameters Block
    OpMemberDecorate %parameters 0 Offset 0)",
                       .declarations = R"(
    %sizeX = OpSpecConstant %u32 1
    %size = OpSpecConstantComposite %u32x3 %sizeX %one %one
    %parameters = OpTypeStruct %u32
    %parametersPointer = OpTypePointer PushConstant %parameters
    %pushedPointer = OpTypePointer PushConstant %u32
    %pushed = OpVariable %parametersPointer PushConstant)",
                       .body = R"(
    %baseSlot = OpAccessChain %pushedPointer %pushed %zero
    %base = OpLoad %u32 %baseSlot
    %sum = OpIAdd %u32 %base %sizeX
    OpStore %bSlot %sum)"}
                    .assemble();
  Words a(4), b(4), base = {100};
  Launch launch = over(spirv, a, b);
  launch.pushConstants = std::as_bytes(std::span(base));
  launch.grid[0] = 1;
  launch.block[0] = 3;
  run(launch);
  EXPECT_THAT(b, ElementsAre(103, 103, 103, 0));
  launch.block[0] = 2;
  run(launch);
  EXPECT_THAT(b, ElementsAre(102, 102, 103, 0));

  launch.block = {1, 1, 1 << 20};
  EXPECT_THAT(refusal(launch), AllOf(HasSubstr("1048576"), HasSubstr("maxComputeWorkGroupSize")));
  launch.block = {128, 128, 64};
  EXPECT_THAT(refusal(launch), HasSubstr("maxComputeWorkGroupInvocations"));
  launch.block = {1, 0, 1};
  EXPECT_THAT(refusal(launch, Error::Kind::BadInput), HasSubstr("is 0"));
}

TEST_P(DeviceTest, NamesWhatALaunchPassesOrLacks) {
  Words a = {1}, b = {2}, tooMany(33);
  const Launch good = over(accumulator, a, b);
  Launch launch = good;
  launch.grid[1] = 1ULL << 32;
  EXPECT_THAT(refusal(launch), HasSubstr("maxComputeWorkGroupCount"));
  launch = good;
  launch.buffers[0].size = 1ULL << 32;
  EXPECT_THAT(refusal(launch), HasSubstr("maxStorageBufferRange"));
  launch = good;
  launch.pushConstants = std::as_bytes(std::span(tooMany));
  EXPECT_THAT(refusal(launch), HasSubstr("push constants is 132"));
  launch = good;
  launch.buffers.pop_back();
  EXPECT_THAT(refusal(launch, Error::Kind::BadInput), HasSubstr("set 1, binding 2"));
  run(good);
  EXPECT_EQ(b[0], 3U);
}

TEST_P(DeviceTest, NamesAMissingFeature) {
  if (device->info().target.has(Feature::PreserveDenormals32))
    GTEST_SKIP() << "this device preserves denormals";
  Shader shader{.capabilities =
                    R"(OpCapability DenormPreserve OpExtension "SPV_KHR_float_controls")"};
  shader.modes += "OpExecutionMode %main DenormPreserve 32\n";
  Words a(1), b(1);
  EXPECT_EQ(refusal(over(shader.assemble(), a, b)), "the device lacks denormals32");
}

TEST_P(DeviceTest, ReturnsWhatTheKernelPrinted) {
  Words spirv = Shader{.annotations = R"(
    %binding = OpString "vksmith.print-binding:0"
    %first = OpString "vksmith.assert::never"
    %second = OpString "vksmith.print:i32,:b is %d")",
                       .body = R"(
    %value = OpLoad %u32 %bSlot
    %siteSlot = OpAccessChain %wordPointer %a %zero %one
    %valueSlot = OpAccessChain %wordPointer %a %zero %two
    OpStore %aSlot %two
    OpStore %siteSlot %one
    OpStore %valueSlot %value)"}
                    .assemble();
  Words b = {42};
  LaunchReport report = run(over(spirv, {}, b));
  ASSERT_EQ(report.prints.size(), 1U);
  EXPECT_EQ(formatRecord(report.prints[0]), "b is 42");
  EXPECT_FALSE(report.prints[0].isFailedAssertion);
}

TEST_P(DeviceTest, KeepsEvictedPipelinesUntilTheirWorkIsDone) {
  std::span<uint32_t> a = upload({3}), b = upload({0});
  constexpr uint32_t kMoreThanAreCached = 70;
  for (uint32_t variant = 0; variant < kMoreThanAreCached; ++variant) {
    Shader shader = accumulate();
    shader.declarations = "%unused = OpConstant %u32 " + std::to_string(variant);
    run(over(shader.assemble(), a, b));
  }
  EXPECT_THAT(download(b), ElementsAre(3 * kMoreThanAreCached));
}

TEST_P(DeviceTest, ReportsTimesWhenAsked) {
  ASSERT_NO_FATAL_FAILURE(open(true));
  std::span<uint32_t> a = upload({3}), b = upload({4});
  LaunchReport report = run(over(accumulator, a, b));
  ASSERT_TRUE(report.timing);
  EXPECT_TRUE(report.timing->shaderMicroseconds);
  EXPECT_THAT(download(b), ElementsAre(7));
}

TEST_P(DeviceTest, TakesLaunchesFromSeveralThreads) {
  std::span<uint32_t> total = upload({0, 0});
  std::vector<std::jthread> threads;
  for (uint32_t id = 1; id <= 4; ++id)
    threads.emplace_back([&, id] {
      Words a(2, id), own(2);
      for (int step = 0; step < 25; ++step) {
        run(over(accumulator, a, own));
        run(over(accumulator, a, total));
      }
      EXPECT_THAT(own, Each(25 * id));
    });
  threads.clear();
  EXPECT_THAT(download(total), Each(250));
}

INSTANTIATE_TEST_SUITE_P(, DeviceTest, testing::Bool(), [](const auto &instance) {
  return instance.param ? "AsDiscrete" : "AsItIs";
});

} // namespace
} // namespace vksmith::runtime::test
