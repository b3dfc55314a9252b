#include "conformance/process/Allowance.h"
#include "conformance/process/Child.h"

#include <gmock/gmock.h>
#include <unistd.h>

namespace vksmith::process {
namespace {

constexpr double kForever = 1e9;

/// What comes of a child that takes so much memory in a stage, and then hangs.
CheckResult endOf(Stage stage, size_t mebibytes) {
  std::unique_ptr<Child> child = llvm::cantFail(Child::fork(false, [&](Progress &progress, int) {
    progress.enter(stage);
    std::string ballast(mebibytes << 20, 'x');
    pause();
    return static_cast<int>(ballast.back());
  }));
  return std::get<Ending>(child->await({kForever, [](Stage) { return true; }})).result;
}

TEST(Allowance, EndsAWaitWithNoVerdictOnWhatRan) {
  Allowance allowance(0.05);
  CheckResult result = endOf(Stage::Driver, 1);
  EXPECT_EQ(result.verdict, Verdict::BadInput);
  EXPECT_EQ(result.message(), Allowance::kSpent);
}

TEST(Allowance, TakesAPassThatOutgrowsItToHang) {
  Allowance allowance(kForever, 200);
  CheckResult result = endOf(Stage::Transform, 220);
  EXPECT_EQ(result.verdict, Verdict::Timeout);
  EXPECT_THAT(result.message(), testing::HasSubstr("200 MiB"));
}

TEST(Allowance, DoesNotBlameADriverThatOutgrowsIt) {
  Allowance allowance(kForever, 200);
  EXPECT_EQ(endOf(Stage::Driver, 220).verdict, Verdict::Unsupported);
}

TEST(Allowance, IsOnlyTightenedByAnInnerOne) {
  {
    Allowance outer(-1, 100);
    Allowance inner(kForever);
    EXPECT_TRUE(Allowance::isSpent());
    EXPECT_EQ(Allowance::mebibytes(), 100U);
  }
  EXPECT_FALSE(Allowance::isSpent());
}

} // namespace
} // namespace vksmith::process
