// From a failure to a finding: reduce, confirm, blame, and give it a bucket.
#pragma once

#include "conformance/check/Catalog.h"
#include "fuzz/campaign/Finding.h"
#include "fuzz/campaign/Signature.h"

namespace vksmith::campaign {

class Triage {
public:
  /// `worker` is the one that met the failure, and `others` are more devices to ask.
  Triage(check::Worker &worker, const Setting &setting, std::string executable,
         std::vector<check::CatalogEntry> others)
      : worker(worker), setting(setting), executable(std::move(executable)),
        others(std::move(others)) {}

  /// Once true, a reduction ends with its best so far.
  std::function<bool()> shouldStop = {};
  /// Receives each smaller program.
  std::function<void(const std::string &)> onProgress = {};

  /// Fills in all that the bucket depends on.
  llvm::Expected<Finding> reduce(const std::string &text, const check::CheckResult &failure);
  /// The rest, which only the first failure of a bucket needs: a fresh process, and more opinions.
  llvm::Error confirm(Finding &finding);

private:
  check::CheckResult check(const std::string &text, const check::CheckOptions &options);
  check::CheckOptions optionsForReduction(const std::string &text,
                                          const check::CheckResult &failure);
  std::string shrink(const std::string &text, const check::CheckResult &failure,
                     const check::CheckOptions &options);
  void blame(Finding &finding, const check::CheckOptions &options);
  void classify(Finding &finding);
  void askOthers(Finding &finding);

  check::Worker &worker;
  const Setting &setting;
  std::string executable;
  std::vector<check::CatalogEntry> others;
};

} // namespace vksmith::campaign
