// From a failure to a finding: reduce, confirm, blame, and give it a bucket.
#pragma once

#include "conformance/process/Catalog.h"
#include "fuzz/triage/Finding.h"
#include "fuzz/triage/RecordedFaults.h"

namespace vksmith::triage {

class Triage {
public:
  /// `worker` is the one that met the failure, and `others` are more devices to ask.
  Triage(process::Worker &worker, Configuration configuration, std::string executable,
         std::vector<process::CatalogEntry> others)
      : worker(worker), configuration(std::move(configuration)), executable(std::move(executable)),
        others(std::move(others)) {}

  /// Once true, a reduction ends with its best so far.
  std::function<bool()> shouldStop = {};
  /// Receives each smaller program.
  std::function<void(const std::string &)> onProgress = {};

  /// Fills in all that the bucket depends on.
  llvm::Expected<Finding> reduce(const std::string &text, const CheckResult &failure);
  /// The rest, which only the first failure of a bucket needs: a fresh process, and more opinions.
  llvm::Error confirm(Finding &finding);

private:
  // Triage.cpp
  CheckResult check(const std::string &text, const toolchain::Options &options,
                    check::Route route = check::Route::Driver,
                    check::Extra extra = check::Extra::None, const drivers::Hiding &hiding = {},
                    const toolchain::Substitute &substitute = {});
  llvm::Expected<Finding> reduceCompiled(const std::string &text, const CheckResult &failure);
  /// The same fault as --transform would report it, if it lies in MLIR's canonicalizer or a folder.
  std::optional<Finding> traceToCanonicalizer(const Finding &finding);
  toolchain::Options optionsForReduction(const std::string &text, const CheckResult &failure);
  std::string shrink(const std::string &text, const CheckResult &failure,
                     const toolchain::Options &options, const Explanation &explanation);
  std::string tidy(const std::string &text, const toolchain::Options &options);
  Explanation explain(const std::string &text, const CheckResult &failure,
                      const toolchain::Options &options);

  // Blame.cpp
  /// Returns the result that says most of the cause: the evaluator's, or else the finding's own.
  CheckResult blame(Finding &finding, const toolchain::Options &options);
  /// An evaluation that goes wrong as the driver did, by a liberty that Vulkan gives with floats.
  std::optional<CheckResult> explainByLiberty(const Finding &finding,
                                              const toolchain::Options &options);
  void askOthers(Finding &finding);
  void askOtherCompilers(Finding &finding);

  // SpirvTriage.cpp
  /// For a fault of the driver, or of the tool.
  void reduceAsSpirv(Finding &finding, const toolchain::Options &options,
                     const Explanation &explanation);
  /// Finds out whether the tool is at fault, and by which flag. `options` get the shorter command.
  void blameTool(Finding &finding, toolchain::Options &options);

  // GuiltyPass.cpp
  /// Judges what each pass of an outside compiler left.
  llvm::Error findGuiltyPass(Finding &finding);

  process::Worker &worker;
  /// It loses --transform once the passes are found not to be at fault.
  Configuration configuration;
  std::string executable;
  std::vector<process::CatalogEntry> others;
};

} // namespace vksmith::triage
