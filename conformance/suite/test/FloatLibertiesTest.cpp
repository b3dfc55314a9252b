// Our lowering and the reference, against an executor that does all that Vulkan permits to Inf,
// NaN, zeros and denormals.
#include "conformance/check/Checker.h"
#include "conformance/drivers/DeviceAddress.h"
#include "conformance/suite/Suite.h"

#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>
#include <spirv/unified1/spirv.hpp>

namespace vksmith::suite {
namespace {

using enum Feature;
using spirv_eval::Liberties;

const Target kTarget = drivers::referenceDeviceInfo().target;
constexpr FeatureSet kSpecials = {PreserveSpecials16, PreserveSpecials32, PreserveSpecials64},
                     kDenormals = {PreserveDenormals16, PreserveDenormals32, PreserveDenormals64};

std::unique_ptr<executor::Executor> evaluatorWith(Liberties liberties) {
  return executor::onSpirvEvaluator(kTarget, toolchain::Options().stepBudget, liberties);
}

CheckResult checkOn(executor::Executor &executor, const Case &which, FeatureSet hidden,
                    const std::string &pipeline = "vksmith") {
  toolchain::Options options;
  options.pipeline = pipeline;
  options.hiddenFeatures = hidden;
  Progress progress;
  return check::Checker(nullptr, progress, {.executor = &executor})
      .check({which.name, which.write(options.targetFor(kTarget)), options});
}

const Case &caseNamed(llvm::StringRef name) {
  return *llvm::find_if(allCases(), [&](const Case &each) { return each.name == name; });
}

class LegalDriver : public testing::TestWithParam<FeatureSet> {};

/// Each seed takes other cases: `--gtest_shuffle --gtest_repeat=N` reaches them all.
TEST_P(LegalDriver, IsNeverAccused) {
  constexpr unsigned kStride = 5;
  const llvm::Regex floats("\\.(to-)?f(16|32|64)\\."), repeats("\\.(v2x2|v4|constant)");
  unsigned position = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  unsigned passed = 0;
  for (const Case &each : allCases()) {
    if (!floats.match(each.name) || repeats.match(each.name) || ++position % kStride != 0)
      continue;
    CheckResult result =
        checkOn(*evaluatorWith(position % 2 ? Liberties::PositiveZeros : Liberties::NegativeZeros),
                each, GetParam());
    EXPECT_FALSE(isFailure(result.verdict)) << each.name << ": " << result.message();
    passed += result.verdict == Verdict::Pass;
  }
  EXPECT_GT(passed, 100U);
}

INSTANTIATE_TEST_SUITE_P(FloatControls, LegalDriver,
                         testing::Values(FeatureSet(), kSpecials | kDenormals,
                                         FeatureSet{PreserveSpecials32, PreserveDenormals32,
                                                    PreserveDenormals64}));

/// Flushes, whatever the module asks for.
class Flusher : public executor::Executor {
  llvm::Expected<std::vector<runtime::PrintRecord>> launch(const runtime::Launch &launch,
                                                           Evidence &evidence) override {
    constexpr size_t kHeaderWords = 5;
    std::vector<uint32_t> words(launch.spirv.begin(), launch.spirv.begin() + kHeaderWords);
    for (auto rest = launch.spirv.subspan(kHeaderWords); !rest.empty();
         rest = rest.subspan(rest[0] >> spv::WordCountShift))
      if ((rest[0] & spv::OpCodeMask) != spv::OpExecutionMode ||
          rest[2] != spv::ExecutionModeDenormPreserve)
        words.insert(words.end(), rest.begin(), rest.begin() + (rest[0] >> spv::WordCountShift));
    runtime::Launch stripped = launch;
    stripped.spirv = words;
    return evaluatorWith(Liberties::LoseSpecials)->launch(stripped, evidence);
  }
};

TEST(FlushingDriver, IsAccusedOnlyWhereDenormPreserveForbidsIt) {
  Flusher flusher;
  auto verdict = [&](const std::string &name, FeatureSet hidden) {
    return checkOn(flusher, caseNamed("op." + name), hidden).verdict;
  };
  for (const char *name :
       {"arith.addf.f32.scalar", "arith.subf.f64.v3", "arith.mulf.f16.scalar.native",
        "arith.negf.f32.scalar", "arith.minimumf.f32.scalar", "arith.cmpf.f32.oeq.scalar",
        "arith.extf.f16.to-f32.scalar.native"}) {
    EXPECT_EQ(verdict(name, {}), Verdict::Mismatch) << name;
    EXPECT_EQ(verdict(name, kDenormals), Verdict::Pass) << name;
  }
  for (const char *name :
       {"arith.divf.f32.scalar", "math.floor.f32.scalar", "math.sqrt.f32.scalar"})
    EXPECT_EQ(verdict(name, {}), Verdict::Pass) << name;
}

TEST(StockPipeline, DoesNotSecureAMovedNan) {
  const Case &select = caseNamed("op.arith.select.f32.scalar");
  EXPECT_EQ(checkOn(*evaluatorWith(Liberties::None), select, {}, "stock").verdict, Verdict::Pass);
  EXPECT_EQ(checkOn(*evaluatorWith(Liberties::LoseSpecials), select, {}, "stock").verdict,
            Verdict::Mismatch);
}

} // namespace
} // namespace vksmith::suite
