#include "conformance/report/Views.h"

#include <gmock/gmock.h>

namespace vksmith::report {
namespace {

using namespace results;
using testing::HasSubstr;
using testing::Not;

TEST(Views, KeepTextAsText) {
  Results results;
  RunInfo info;
  info.command = "conform";
  info.device = "<b>%%DATA%%";
  results::Run &run = results.runs.emplace_back(info);
  llvm::cantFail(run.add({.name = "a", .verdict = Verdict::Mismatch, .status = Status::Fail}));
  run.isComplete = true;
  run.cases[0].message = "</script><!-- \"x\" & \x01y\xEF\xBF\xBF";
  EXPECT_THAT(renderJUnit(results), HasSubstr("&lt;/script&gt;&lt;!-- &quot;x&quot; &amp; y</"));
  std::string page = renderPage(results);
  EXPECT_THAT(page, HasSubstr("\\u003c/script>\\u003c!--"));
  EXPECT_THAT(page, HasSubstr("\\u003cb>%%DATA%%"));
  EXPECT_THAT(page, Not(HasSubstr("<!--")));
}

} // namespace
} // namespace vksmith::report
