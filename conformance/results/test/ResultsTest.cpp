#include "conformance/results/Folder.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace vksmith::results {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

RunInfo infoOf(const char *command, const char *device = "card", const char *driver = "1.0") {
  RunInfo info;
  info.command = command;
  info.device = device;
  info.driver = driver;
  info.pipeline = "stock";
  return info;
}

struct Outcome {
  const char *name;
  Verdict verdict;
  Status status = statusOf(verdict);
};

Run &addSuite(Results &results, const RunInfo &info, const std::vector<Outcome> &outcomes) {
  Run &run = results.runs.emplace_back(info);
  for (auto [index, outcome] : llvm::enumerate(outcomes))
    llvm::cantFail(run.add({.index = index,
                            .name = outcome.name,
                            .verdict = outcome.verdict,
                            .status = outcome.status}));
  run.isComplete = true;
  return run;
}

/// Of three cases, the last two out of order.
std::string sampleJournal() {
  std::string path = testing::TempDir() + "vksmith-journal-" + std::to_string(getpid());
  Run run(infoOf("fuzz"));
  run.info.seed = UINT64_MAX;
  llvm::cantFail(Journal::create(path, run.info));
  std::unique_ptr<Journal> journal = llvm::cantFail(Journal::open(path, run));
  llvm::cantFail(journal->addCase({.index = 0, .program = UINT64_MAX, .comparisons = {1, 2, 3}}));
  llvm::cantFail(journal->addCase({.index = 2,
                                   .verdict = Verdict::Mismatch,
                                   .status = Status::Fail,
                                   .message = "two\nlines \xff",
                                   .finding = "f"}));
  llvm::cantFail(journal->addCase({.index = 1}));
  llvm::cantFail(journal->addStop(1500, true, ""));
  std::string text = (*llvm::MemoryBuffer::getFile(path))->getBuffer().str();
  std::filesystem::remove(path);
  return text;
}

TEST(Journal, ReadsBackWhatWasWritten) {
  results::Run run = llvm::cantFail(parseJournal(sampleJournal(), "j"));
  EXPECT_EQ(run.info.seed, UINT64_MAX);
  EXPECT_EQ(run.tally.describeVerdicts(), "2 pass, 1 mismatch");
  EXPECT_EQ(run.tally.comparisons.open, 3U);
  EXPECT_EQ(run.passedPrograms.at(0), UINT64_MAX);
  EXPECT_THAT(run.cases.at(0).message, StartsWith("two\nlines "));
  EXPECT_EQ(run.sightings.at("f").count, 1U);
  EXPECT_TRUE(run.isComplete && run.has(2) && !run.has(3));
}

TEST(Journal, OpensWhereverItIsCut) {
  std::string text = sampleJournal();
  for (size_t size = text.find('\n') + 1; size < text.size(); ++size) {
    llvm::StringRef cut = llvm::StringRef(text).take_front(size);
    results::Run run = llvm::cantFail(parseJournal(cut, "j"));
    EXPECT_EQ(run.tally.cases(), cut.count('\n') - 1);
    EXPECT_FALSE(run.isComplete);
  }
}

TEST(Journal, NamesTheDamagedLine) {
  auto complaint = [](const std::string &text) {
    return llvm::toString(parseJournal(text, "j").takeError());
  };
  std::string text = sampleJournal();
  llvm::StringRef firstCase = llvm::StringRef(text).split('\n').second.split('\n').first;
  EXPECT_EQ(complaint(text + firstCase.str() + "\n"), "j:6: case 0 is there twice");
  EXPECT_THAT(complaint(text + text), StartsWith("j:6: a second run"));
  EXPECT_THAT(complaint(text + "{\"case\":7}\n"), StartsWith("j:6: missing value"));
  EXPECT_THAT(complaint(text + std::string(100'000, '[') + "\n"), HasSubstr("nested too deeply"));
  EXPECT_EQ(complaint("{\"format\":2}\n"), "j:1: it has format 2, which needs a newer vksmith");
  EXPECT_EQ(complaint(""), "j:1: the journal is empty");
}

TEST(Disagreements, NeedTheSameProgramAndTwoVerdicts) {
  Results results;
  addSuite(results, infoOf("conform", "one"),
           {{"alike", Verdict::Mismatch}, {"skipped", Verdict::Mismatch}, {"x", Verdict::Timeout}});
  addSuite(results, infoOf("conform", "two"),
           {{"alike", Verdict::Mismatch}, {"skipped", Verdict::Unsupported}, {"x", Verdict::Pass}});
  results::Run &first = addSuite(results, infoOf("fuzz", "one"), {}),
               &second = addSuite(results, infoOf("fuzz", "two"), {});
  for (uint64_t index : {0, 1}) {
    llvm::cantFail(
        first.add({.index = index, .program = 10 + index, .verdict = Verdict::Mismatch}));
    llvm::cantFail(second.add({.index = index, .program = 11 * index}));
  }
  EXPECT_THAT(
      llvm::map_to_vector(findDisagreements(results), [](const auto &each) { return each.name; }),
      testing::UnorderedElementsAre("x", "seed-0.case-1"));
}

TEST(Changes, FollowADeviceThroughADriverUpdate) {
  Results before, now;
  addSuite(before, infoOf("conform"),
           {{"dropped", Verdict::Mismatch},
            {"fixed", Verdict::Mismatch},
            {"flaky", Verdict::Pass},
            {"refused", Verdict::Pass},
            {"stays", Verdict::Mismatch},
            {"worse", Verdict::Mismatch}});
  addSuite(now, infoOf("conform", "card", "2.0"),
           {{"fixed", Verdict::Pass},
            {"flaky", Verdict::Mismatch, Status::Flake},
            {"refused", Verdict::Unsupported},
            {"stays", Verdict::Mismatch},
            {"worse", Verdict::DriverCrash}});
  std::string said;
  for (const Change &change : findChanges(before, now))
    said += change.name + " " + Change::kKindNames[change.kind] + (change.isNews ? "! " : "; ");
  EXPECT_EQ(said, "worse new! fixed fixed; refused newly_skipped! stays remaining; "
                  "dropped unchecked; ");
}

} // namespace
} // namespace vksmith::results
