#include "fuzz/campaign/TimeShares.h"

#include <gtest/gtest.h>
#include <numeric>

namespace vksmith::campaign {
namespace {

/// Shares out an hour. Each subject gives a finding in each turn until its time reaches
/// `fertileFor`.
std::vector<Yield> afterAnHour(const std::vector<double> &fertileFor,
                               const std::vector<size_t> &areaOf) {
  constexpr int kTurnSeconds = 5, kTurns = 720;
  std::vector<Yield> yields(areaOf.size());
  std::vector<size_t> open(areaOf.size());
  std::iota(open.begin(), open.end(), 0);
  for (int turn = 0; turn < kTurns; ++turn) {
    size_t chosen = chooseSubject(yields, areaOf, open);
    Yield &yield = yields[chosen];
    yield.seconds += kTurnSeconds;
    if (yield.seconds <= fertileFor[chosen])
      yield.foundAfter.push_back(yield.seconds);
  }
  return yields;
}

TEST(TimeShares, GoToWhatStillGivesFindings) {
  std::vector<Yield> yields = afterAnHour({100, 1e9, 0}, {0, 1, 2});
  EXPECT_GT(yields[1].seconds, 0.7 * 3600);
  EXPECT_TRUE(yields[0].hasRunDry());
  EXPECT_FALSE(yields[1].hasRunDry());
}

TEST(TimeShares, NeverLeaveOutAnAreaOrOneOfItsSubjects) {
  std::vector<Yield> yields = afterAnHour({1e9, 0, 0, 0}, {0, 1, 1, 1});
  for (const Yield &barren : llvm::drop_begin(yields))
    EXPECT_NEAR(barren.seconds, 0.2 * 3600 / 3, 10);
}

TEST(TimeShares, AreEvenAmongAreasThatGiveNothing) {
  std::vector<Yield> yields = afterAnHour({0, 0, 0}, {0, 1, 1});
  EXPECT_NEAR(yields[0].seconds, yields[1].seconds + yields[2].seconds, 20);
}

TEST(TimeShares, CreditAFindingOnlyToTheFirstThatMetIt) {
  results::Results results;
  results.findings["fault"].name = "fault";
  for (uint64_t metAt : {9000, 4000})
    llvm::cantFail(results.runs.emplace_back(results::RunInfo())
                       .add({.verdict = Verdict::Mismatch,
                             .finding = "fault",
                             .milliseconds = 500,
                             .endedAtMilliseconds = metAt,
                             .triageMilliseconds = 1500}));
  std::vector<Yield> yields = yieldsOf(results);
  EXPECT_TRUE(yields[0].foundAfter.empty());
  EXPECT_EQ(yields[1].foundAfter, std::vector<double>{2});
}

} // namespace
} // namespace vksmith::campaign
