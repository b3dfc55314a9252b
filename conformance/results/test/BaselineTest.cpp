#include "conformance/results/Baseline.h"

#include <gmock/gmock.h>

namespace vksmith::results {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Baseline parsed(llvm::StringRef text) { return llvm::cantFail(Baseline::parse(text, "b.csv")); }
std::string complaintAbout(llvm::StringRef text) {
  return llvm::toString(Baseline::parse(text, "b.csv").takeError());
}

TEST(Baseline, ReadsTheSameHoweverItWasSaved) {
  const std::string plain = "# cause\na.b,Fail\nc.d,Crash\n";
  std::string utf16 = "\xFF\xFE";
  for (char c : plain)
    utf16 += {c, '\0'};
  for (const std::string &text : std::vector<std::string>{
           plain, utf16, "\xEF\xBB\xBF# cause\r\na.b,Fail\r\nc.d,Crash\r\n\r\n",
           "# cause\ra.b,Fail\rc.d,Crash", "\n\n  # cause\n a.b , FAIL \n\tc.d,\tcrash\n",
           "name,Status\n# cause\n\"a.b\",\"Fail\",0.25\nc.d,Crash,\n,,\n"})
    EXPECT_EQ(parsed(text).text(), plain) << text;
  EXPECT_EQ(parsed("A.B,Fail").expectationOf("a.b"), Status::Fail);
  EXPECT_EQ(parsed("a.b,UnexpectedImprovement(Fail)").expectationOf("a.b"), Status::Fail);
}

TEST(Baseline, NamesTheBadLine) {
  EXPECT_EQ(complaintAbout("# x\r\n\r\na.b\r\n"), "b.csv:3: expected name,Status and found 'a.b'");
  EXPECT_THAT(complaintAbout("a,Fail\nb,Fial"), StartsWith("b.csv:2: 'Fial' is no status"));
  EXPECT_EQ(complaintAbout("a,Fail\na,Fail\nA,Crash"),
            "b.csv:3: A is already listed as Fail, on line 1");
}

TEST(Baseline, KeepsTheCausesOfEntriesThatSurvive) {
  Baseline baseline = parsed("# Title\n\n# fixed since\na,Fail\n\n# still there\nb,Fail\n"
                             "c,Fail # at times\nnot.run,Timeout\n");
  EXPECT_EQ(baseline.textAfter({{"a", Status::UnexpectedPass, ""},
                                {"b", Status::UnexpectedPass, ""},
                                {"c", Status::Crash, "unused"},
                                {"d", Status::Fail, "two\nlines"},
                                {"e", Status::Fail, "two\nlines"}}),
            "# Title\n\n# still there\nc,Crash # at times\nnot.run,Timeout\n\n"
            "# two lines\nd,Fail\ne,Fail\n");
}

TEST(Expectations, JudgeEachVerdict) {
  Expectations expected{parsed("fails,Fail\nany,ExpectedFail\nwavers,Flake\nlisted.1,Fail"),
                        {},
                        llvm::cantFail(Patterns::parse("^listed", "flakes"))};
  EXPECT_EQ(expected.judge("other", Verdict::Pass), Status::Pass);
  EXPECT_EQ(expected.judge("other", Verdict::InvalidSpirv), Status::Fail);
  EXPECT_EQ(expected.judge("other", Verdict::DeviceLost), Status::Crash);
  EXPECT_EQ(expected.judge("fails", Verdict::Mismatch), Status::ExpectedFail);
  EXPECT_EQ(expected.judge("fails", Verdict::Pass), Status::UnexpectedPass);
  EXPECT_EQ(expected.judge("fails", Verdict::Timeout), Status::Timeout);
  EXPECT_EQ(expected.judge("fails", Verdict::Unsupported), Status::Skip);
  EXPECT_EQ(expected.judge("any", Verdict::DriverCrash), Status::ExpectedFail);
  EXPECT_EQ(expected.judge("wavers", Verdict::Mismatch), Status::KnownFlake);
  EXPECT_EQ(expected.judge("listed.1", Verdict::Pass), Status::KnownFlake);
  EXPECT_EQ(expected.judge("listed.2", Verdict::Pass), Status::Pass);
  EXPECT_EQ(expected.judge("listed.2", Verdict::Timeout), Status::KnownFlake);
}

TEST(Patterns, MatchAnyPartOfAName) {
  Patterns patterns =
      llvm::cantFail(Patterns::parse("# slow\r\n\r\n ADDI\\.i\\d+$ # why\r\nf[\\d]6\r\n", "s"));
  EXPECT_EQ(patterns.match("op.arith.addi.i32"), "ADDI\\.i\\d+$");
  EXPECT_TRUE(patterns.match("op.math.sin.f16.scalar"));
  EXPECT_FALSE(patterns.match("op.arith.addi.index"));
}

TEST(Patterns, RefuseWhatWouldMatchNothingOrFillTheMemory) {
  auto complaint = [](const char *text) {
    return llvm::toString(Patterns::parse(text, "s").takeError());
  };
  EXPECT_THAT(complaint("a\n(b"), StartsWith("s:2: '(b' is no regular expression"));
  EXPECT_THAT(complaint("\\bword"), HasSubstr("\\b is not supported"));
  EXPECT_THAT(complaint("(((a{255}){255}){255}){255}"), HasSubstr("too large"));
}

} // namespace
} // namespace vksmith::results
