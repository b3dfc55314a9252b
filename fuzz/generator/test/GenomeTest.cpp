// A fuzzer's bytes, and what mutations do to the programs that they stand for.
#include "fuzz/generator/Mutator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DJB.h"

#include <gmock/gmock.h>

namespace vksmith::generator {
namespace {

using testing::HasSubstr;

/// Each op that has a result, as its name and the end of its line, which has the type.
std::multiset<std::string> opsOf(const Genome &genome) {
  std::string text = generate(genome, {});
  std::multiset<std::string> ops;
  for (llvm::StringRef line : llvm::split(text, '\n'))
    if (llvm::StringRef op = line.split("= ").second; !op.empty() && !op.contains("memref<"))
      ops.insert((op.split(' ').first + " " + op.rsplit(": ").second).str());
  return ops;
}

double sharedPart(const Genome &first, const Genome &second) {
  std::multiset<std::string> a = opsOf(first), b = opsOf(second);
  std::vector<std::string> both;
  std::ranges::set_intersection(a, b, std::back_inserter(both));
  return static_cast<double>(both.size()) / static_cast<double>(std::max(a.size(), b.size()));
}

TEST(Genome, SurvivesItsEncoding) {
  Choices choices(1, 0);
  Genome genome;
  for (int step = 0; step < 200; ++step) {
    mutate(genome, choices, {});
    std::vector<uint8_t> bytes = encode(genome);
    EXPECT_EQ(llvm::cantFail(decode(bytes)), genome);
    EXPECT_EQ(statementsIn(bytes.size()), genome.statements.size());
  }
}

// Stored corpora rely on all of this.
TEST(Genome, Format1NamesAnOpAndItsType) {
  std::vector<uint8_t> bytes(1 + 3 * 12);
  bytes[0] = 1;
  uint32_t op = llvm::djbHash("integerarith.floordivsi");
  for (uint32_t word : {op, /*seed=*/7U, /*i16=*/3U})
    for (int shift = 0; shift < 32; shift += 8)
      bytes.push_back(word >> shift);
  EXPECT_THAT(generate(llvm::cantFail(decode(bytes)), {}),
              testing::ContainsRegex("arith.floordivsi [^\n]*i16"));
}

TEST(Genome, RefusesOtherFormatsAndHugeInputs) {
  const uint8_t later[] = {2, 0, 0};
  EXPECT_THAT(llvm::toString(decode(later).takeError()), HasSubstr("format 2"));
  EXPECT_THAT(llvm::toString(decode(std::vector<uint8_t>(20000, 1)).takeError()),
              HasSubstr("more than 1024 statements"));
}

TEST(Genome, AnyOtherBytesGiveAProgram) {
  for (size_t size : {0, 1, 5, 37, 48, 500})
    EXPECT_THAT(generate(llvm::cantFail(decode(std::vector<uint8_t>(size, 1))), {}),
                HasSubstr("func.func @main"));
}

TEST(Mutator, AMutantKeepsMostOfItsParentsOps) {
  Choices choices(2, 0);
  std::vector<double> mutants, strangers;
  for (int trial = 0; trial < 101; ++trial) {
    Genome parent = drawGenome(choices, {}), mutant = parent;
    mutate(mutant, choices, {});
    mutants.push_back(sharedPart(parent, mutant));
    strangers.push_back(sharedPart(parent, drawGenome(choices, {})));
  }
  std::ranges::sort(mutants);
  std::ranges::sort(strangers);
  EXPECT_GT(mutants[50], 0.75);
  EXPECT_LT(strangers[50], 0.35);
}

TEST(Mutator, AChildHasWholeStatementsOfBothParents) {
  Choices choices(3, 0);
  for (int trial = 0; trial < 50; ++trial) {
    Genome first = drawGenome(choices, {}), second = drawGenome(choices, {});
    Genome child = crossOver(first, second, choices);
    EXPECT_EQ(child.settings, first.settings);
    EXPECT_THAT(child.statements, testing::Contains(testing::AnyOfArray(second.statements)));
    llvm::append_range(first.statements, second.statements);
    EXPECT_THAT(child.statements, testing::Each(testing::AnyOfArray(first.statements)));
  }
}

TEST(Mutator, NewStatementsKeepToTheOptions) {
  Options options;
  options.families = {"subgroup"};
  options.avoided = {"gpu.shuffle"};
  Choices choices(4, 0);
  Genome genome;
  std::string all;
  for (int step = 0; step < 60; ++step) {
    mutate(genome, choices, options);
    all += generate(genome, {});
  }
  EXPECT_THAT(all, testing::AllOf(HasSubstr("gpu.rotate"), testing::Not(HasSubstr("gpu.shuffle"))));
}

} // namespace
} // namespace vksmith::generator
