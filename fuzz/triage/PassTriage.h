// From the failure of a pass under --transform to a finding.
#pragma once

#include "conformance/process/Worker.h"
#include "fuzz/triage/Finding.h"

namespace vksmith::triage {

struct PassTriage {
  /// Whether the failure came before any lowering.
  static bool takes(const CheckResult &failure, const toolchain::Options &options);

  Finding reduce(const std::string &text, const CheckResult &failure);
  /// Tries it in a new process, and gives it a RUN line for MLIR's own tools.
  llvm::Error confirm(Finding &finding);
  /// The program after these steps, or as it is if they fail.
  std::string resultOf(const std::string &text, llvm::ArrayRef<std::string> steps);

  process::Worker &worker;
  toolchain::Options options;
  std::function<bool()> shouldStop = {};
  std::function<void(const std::string &)> onProgress = {};

private:
  CheckResult check(const std::string &text, llvm::ArrayRef<std::string> steps,
                    check::Extra extra = check::Extra::None);
  toolchain::Options optionsWith(llvm::ArrayRef<std::string> steps) const;
  void tightenLimits(const std::string &text, const CheckResult &failure);
  void simplifySteps(std::string &text, std::vector<std::string> &steps,
                     const CheckResult &failure);
};

} // namespace vksmith::triage
