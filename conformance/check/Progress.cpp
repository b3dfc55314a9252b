#include "conformance/check/Progress.h"

namespace vksmith::check {

CheckResult describeCrash(const Progress &progress, const std::string &how) {
  static constexpr std::pair<Verdict, const char *> kByStage[] = {
      {Verdict::BadInput, "MLIR's parser "},
      {Verdict::CompilerCrash, "the compiler "},
      {Verdict::InvalidSpirv, "the validator "},
      {Verdict::InternalError, "vksmith's reference "},
      {Verdict::DriverCrash, "the driver "}};
  Stage stage = progress.stage;
  auto [verdict, culprit] = kByStage[static_cast<size_t>(stage)];
  CheckResult result{verdict, culprit + how, stage, progress.pass.str(), progress.pattern.str()};
  if (!result.pass.empty())
    result.message +=
        ", in " + result.pass + (result.pattern.empty() ? "" : ", pattern " + result.pattern);
  return result;
}

} // namespace vksmith::check
