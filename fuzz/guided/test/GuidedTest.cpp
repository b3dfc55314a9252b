#include "fuzz/generator/Mutator.h"
#include "fuzz/guided/Harness.h"
#include "fuzz/guided/Parsers.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <filesystem>
#include <fstream>
#include <gmock/gmock.h>

namespace vksmith::guided {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::unique_ptr<Harness> openHarness(const char *pipeline = "vksmith") {
  return llvm::cantFail(Harness::open(
      {VKSMITH_EXECUTABLE, "reference", toolchain::Options().withPipeline(pipeline), {}, ""}));
}

std::string programWith(llvm::StringRef op, int input) {
  return llvm::formatv(R"(
    memref.global @data : memref<1xi32> = dense<{1}>
    func.func @main() {{
      %one = arith.constant 1 : index
      %data = memref.get_global @data : memref<1xi32>
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
                 threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {{
        %value = memref.load %data[%tx] : memref<1xi32>
        %result = {0} %value, %value : i32
        memref.store %result, %data[%tx] : memref<1xi32>
        gpu.terminator
      }
      return
    })",
                       op, input);
}

/// The kinds of which `second` has a feature that `first` lacks.
std::vector<size_t> newKinds(const std::string &first, const std::string &second) {
  std::unique_ptr<Harness> harness = openHarness();
  EXPECT_EQ(harness->check(first).verdict, Verdict::Pass);
  auto before = harness->features.reached;
  EXPECT_EQ(harness->check(second).verdict, Verdict::Pass);
  std::vector<size_t> kinds;
  for (size_t kind = 0; kind < Features::kKindCount; ++kind)
    if (!llvm::set_is_subset(harness->features.reached[kind], before[kind]))
      kinds.push_back(kind);
  return kinds;
}

TEST(Features, AnotherOpIsNewEverywhere) {
  EXPECT_THAT(newKinds(programWith("arith.addi", 7), programWith("arith.muli", 7)),
              testing::ElementsAre(Features::kLowering, Features::kSpirv, Features::kBoundary));
}

TEST(Features, OtherDataIsNewOnlyAtABoundary) {
  EXPECT_THAT(newKinds(programWith("arith.addi", 7), programWith("arith.addi", 9)), IsEmpty());
  EXPECT_THAT(newKinds(programWith("arith.addi", 7), programWith("arith.addi", INT32_MIN)),
              testing::ElementsAre(Features::kBoundary));
}

TEST(Harness, PassesMutantsWithOurPipeline) {
  std::unique_ptr<Harness> harness = openHarness();
  generator::Choices choices(1, 0);
  generator::Genome genome;
  for (int step = 0; step < 40; ++step) {
    mutate(genome, choices, harness->options());
    Trial trial = llvm::cantFail(harness->tryInput(encode(genome)));
    EXPECT_TRUE(trial.passed) << step << ": " << trial.complaint;
  }
}

TEST(Harness, ComplainsOfAStockFaultOnce) {
  std::unique_ptr<Harness> harness = openHarness("stock");
  generator::Choices choices(1, 0);
  std::vector<uint8_t> input;
  Trial trial;
  for (int step = 0; step < 500 && trial.complaint.empty(); ++step) {
    input = encode(drawGenome(choices, harness->options()));
    trial = llvm::cantFail(harness->tryInput(input));
  }
  EXPECT_THAT(trial.complaint, HasSubstr("vksmith replay ARTIFACT --out DIR --pipeline=stock"));
  trial = llvm::cantFail(harness->tryInput(input));
  EXPECT_FALSE(trial.passed);
  EXPECT_THAT(trial.complaint, IsEmpty());
}

TEST(Settings, LeavesLibFuzzerItsFlagsAndRefusesOthers) {
  Settings settings = llvm::cantFail(
      readSettings({"-runs=1", "corpus", "--pipeline=Stock", "--known=a b", "--known=c=d"}));
  EXPECT_EQ(settings.options.pipeline, "stock");
  EXPECT_THAT(settings.knownFolders, testing::ElementsAre("a b", "c=d"));
  for (const char *wrong : {"--pipeline=other", "--device", "--devices=1"})
    EXPECT_THAT(llvm::toString(readSettings({wrong}).takeError()), HasSubstr(wrong));
}

TEST(Parsers, AcceptEachSeedAndSurviveItsPrefixes) {
  std::set<uint8_t> letters;
  for (const auto &entry :
       std::filesystem::directory_iterator(VKSMITH_SOURCE_DIR "/corpus/libfuzzer/parsers")) {
    std::ifstream file(entry.path(), std::ios::binary);
    std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    EXPECT_EQ(runParser(bytes), entry.path().extension() != ".refused") << entry.path();
    for (size_t size = 0; size < bytes.size(); ++size)
      runParser(std::span(bytes).first(size));
    letters.insert(bytes.front());
  }
  EXPECT_THAT(letters, Not(IsEmpty()));
}

} // namespace
} // namespace vksmith::guided
