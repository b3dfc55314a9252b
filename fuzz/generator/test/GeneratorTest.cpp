// What can be told from a case's text alone.
#include "fuzz/generator/Generator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <gmock/gmock.h>

namespace vksmith::generator {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string generateCase(uint64_t seed, uint64_t index, const Options &options = {}) {
  Choices choices(seed, index);
  return generate(choices, options);
}

std::string generateCases(const Options &options, uint64_t count = 150) {
  std::string text;
  for (uint64_t index = 0; index < count; ++index)
    text += generateCase(1, index, options);
  return text;
}

bool hasLine(const std::string &text, llvm::StringRef pattern) {
  llvm::Regex regex(pattern);
  return llvm::any_of(llvm::split(text, '\n'), [&](llvm::StringRef line) {
    return !line.contains("dense<[") && regex.match(line.split("vksmith.spirv_seed").first);
  });
}

TEST(Choices, SeededStreamCoversItsRange) {
  Choices choices(7, 0);
  std::set<uint64_t> seen;
  for (int i = 0; i < 200; ++i)
    seen.insert(choices.below(5));
  EXPECT_THAT(seen, testing::ElementsAre(0, 1, 2, 3, 4));
}

TEST(Generator, ACaseDependsOnItsSeedAndIndexAlone) {
  EXPECT_EQ(generateCase(3, 4), generateCase(3, 4));
  EXPECT_NE(generateCase(3, 4), generateCase(3, 5));
  EXPECT_NE(generateCase(3, 4), generateCase(4, 3));
}

// Every compiler and platform must give this hash. A deliberate change to the cases changes it.
TEST(Generator, CasesAreTheSameEverywhere) {
  EXPECT_EQ(llvm::xxh3_64bits(generateCases({})), 9285602294727665403U);
  Options stock;
  stock.profile = stock22Profile();
  EXPECT_EQ(llvm::xxh3_64bits(generateCases(stock)), 12207677867355152924U);
}

TEST(Generator, SizeSetsTheNumberOfOps) {
  auto linesAt = [](unsigned size) {
    Options options;
    options.size = size;
    options.profile.mix.densePercent = options.profile.mix.mlPercent = 0;
    return llvm::count(generateCases(options, 40), '\n') / 40;
  };
  EXPECT_THAT(linesAt(1000) - linesAt(100), testing::AllOf(testing::Gt(700), testing::Lt(1400)));
}

TEST(Generator, KeepsToTheChosenFamilies) {
  Options options;
  options.families = {"integer"};
  std::string text = generateCases(options);
  EXPECT_TRUE(hasLine(text, "arith.remsi"));
  EXPECT_FALSE(hasLine(text, "f32|vector<|scf.if|scf.while|gpu.barrier|atomic|affine|subgroup_id"));
}

TEST(Generator, EachFamilyGivesKernelsThatStoreSomething) {
  for (const std::string &family : familyNames()) {
    Options options;
    options.families = {family};
    for (uint64_t index = 0; index < 10; ++index)
      EXPECT_TRUE(
          hasLine(generateCase(1, index, options), "^!(out|tile)_|memref.store|store_matrix"))
          << family;
  }
}

TEST(Generator, KeepsToTheTarget) {
  constexpr const char *kOptional =
      "[ x<](i64|f64)|gpu.(shuffle|rotate|subgroup_|lane_id)|v1\\.[3-6]";
  Options options;
  EXPECT_TRUE(hasLine(generateCases(options), kOptional));
  options.target.features = {};
  options.target.spirvMinor = 2;
  EXPECT_FALSE(hasLine(generateCases(options), kOptional));
}

TEST(Generator, LeavesOutAvoidedShapes) {
  Options options;
  options.profile = stock22Profile();
  constexpr const char *kAvoided = "arith.remsi .*i32|scf.while|arith.extui .* i1 to|v1\\.[456]";
  EXPECT_TRUE(hasLine(generateCases(options, 600), kAvoided));
  options.avoided = {"arith.remsi i32", "scf.while", "arith.extui i1", "spirv-1.4"};
  std::string text = generateCases(options, 600);
  EXPECT_FALSE(hasLine(text, kAvoided));
  EXPECT_TRUE(hasLine(text, "arith.remsi"));
}

TEST(Generator, AvoidsAnEmulatedTypeOnlyWhereItIsEmulated) {
  Options options;
  options.families = {"integer"};
  options.avoided = {"arith.subi i8 emulated"};
  EXPECT_TRUE(hasLine(generateCases(options), "arith.subi .* i8$"));
  options.target.features.set(Feature::Int8, false);
  EXPECT_FALSE(hasLine(generateCases(options), "arith.subi .* i8$"));
}

TEST(Generator, WritesNoLoopThatTheBudgetCannotPayFor) {
  Options options;
  constexpr const char *kLoops =
      "scf.while|iter_args|affine.for|arith.remf|powi|atomic_rmw|all_reduce";
  EXPECT_TRUE(hasLine(generateCases(options), kLoops));
  options.loopBudget = 1;
  EXPECT_FALSE(hasLine(generateCases(options), kLoops));
}

TEST(Generator, StockCasesCarryWhatUpstreamNeeds) {
  Options options;
  options.profile = stock22Profile();
  for (uint64_t index = 0; index < 100; ++index)
    EXPECT_THAT(generateCase(1, index, options),
                testing::AllOf(HasSubstr("spirv.target_env"), HasSubstr("spirv.entry_point_abi"),
                               Not(HasSubstr("memref<?")), Not(HasSubstr("%arg"))));
}

} // namespace
} // namespace vksmith::generator
