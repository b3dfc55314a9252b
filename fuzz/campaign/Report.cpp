// The texts of a finding, ready to paste into a bug tracker.
#include "fuzz/campaign/Finding.h"

#include "conformance/check/Command.h"
#include "conformance/check/Quirks.h"
#include "conformance/check/Validator.h"
#include "fuzz/campaign/Signature.h"
#include "lowering/Pipeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::campaign {
namespace {

using check::Verdict;
namespace evidence = check::evidence;

std::string evidenceOf(const Finding &finding, const std::string &name) {
  auto found = finding.result.evidence.find(name);
  return found == finding.result.evidence.end() ? "" : found->second;
}

std::string fenced(llvm::StringRef language, llvm::StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += '`';
  return llvm::formatv("{0}{1}\n{2}\n{0}\n\n", fence, language, text.rtrim());
}

std::string foldedAway(llvm::StringRef title, llvm::StringRef language, llvm::StringRef text) {
  return text.empty() ? ""
                      : llvm::formatv("<details><summary>{0}</summary>\n\n{1}</details>\n\n", title,
                                      fenced(language, text))
                            .str();
}

/// With stock tools alone. It fails while the fault stands. `%s` is the file.
std::string stockCommand(const Finding &finding, const Setting &setting) {
  bool mustRun = ranOnDevice(finding.result);
  bool hasMath =
      llvm::any_of(finding.ops, [](llvm::StringRef op) { return op.starts_with("math."); });
  std::string command = "mlir-opt-22 %s --pass-pipeline='" +
                        lowering::stockPipelineText(finding.optionalPasses, hasMath, mustRun) + "'";
  if (mustRun)
    return command +
           " | mlir-runner-22 --entry-point-result=void "
           "--shared-libs=%vulkan_runtime,%mlir_runner_utils,%mlir_c_runner_utils" +
           (evidenceOf(finding, evidence::kCheckLines).empty() ? "" : " | FileCheck %s");
  const std::string translate = " | mlir-translate-22 --no-implicit-module ";
  command += " | sed -n '/^  spirv.module/,/^  }/p'" + translate + "--serialize-spirv";
  if (finding.optionalPasses.contains(lowering::optional_pass::kRoundTrip))
    command += translate + "--deserialize-spirv" + translate + "--serialize-spirv";
  return llvm::formatv(
      "{0} | spirv-val --target-env vulkan1.{1} - 2>&1 | FileCheck %s --allow-empty", command,
      setting.device.target.vulkanMinor);
}

/// A compiler's fault needs no particular device.
std::string flagsToRepeat(const Finding &finding, const Setting &setting) {
  return finding.blame == Blame::Compiler ? setting.flags() : setting.flagsAndDevice();
}

std::string describeExpectation(const Finding &finding) {
  if (finding.result.verdict == Verdict::Mismatch)
    return "The program has no undefined behaviour, so the device must give the permitted values.";
  if (finding.result.stage == check::Stage::Driver)
    return "The module is valid and the program well-defined, so the launch must finish.";
  return "The program verifies and is well-defined, so the compiler must either refuse it or give "
         "SPIR-V that is valid for Vulkan.";
}

} // namespace

std::string Finding::headline() const {
  std::string what = result.verdict == Verdict::Mismatch
                         ? "wrong result"
                         : llvm::StringRef(result.message).split('\n').first.str();
  if (llvm::StringRef(what).starts_with("reduced.mlir:"))
    what = llvm::StringRef(what).split(": ").second.str();
  return suspect.empty() ? what : suspect + ": " + what;
}

std::string Setting::describePipeline() const {
  if (!options.compilerCommand.empty())
    return options.compilerCommand;
  return options.stockPipeline ? "stock" : "vksmith";
}

std::string Setting::flags() const {
  std::string text;
  if (!options.compilerCommand.empty())
    text += " --compiler=" + check::shellQuoted(options.compilerCommand);
  else if (options.stockPipeline)
    text += " --pipeline=stock";
  options.hiddenFeatures.forEach(
      [&](Feature feature) { text.append(" --without=").append(vksmith::nameOf(feature)); });
  if (!options.optionalPasses.empty())
    text += " --passes=" + llvm::join(options.optionalPasses, ",");
  if (!options.validatorPath.empty())
    text += " --spirv-val=" + check::shellQuoted(options.validatorPath);
  return text;
}

std::string Setting::flagsAndDevice() const {
  if (selector.empty())
    return flags();
  // An index means another device on another machine.
  return flags() + " --device=" +
         check::shellQuoted(llvm::all_of(selector, llvm::isDigit) ? device.name : selector);
}

std::string renderReducedCase(const Finding &finding, const Setting &setting) {
  std::string checks = evidenceOf(finding, evidence::kCheckLines), run;
  if (setting.options.stockPipeline && finding.suitsStockTools)
    run = stockCommand(finding, setting);
  else if (!checks.empty())
    run = "vksmith run" + flagsToRepeat(finding, setting) + " %s | FileCheck %s";
  else
    run = "vksmith check" + flagsToRepeat(finding, setting) + " %s | FileCheck %s";
  if (checks.empty())
    checks = llvm::StringRef(run).starts_with("vksmith") ? "// CHECK: : pass:\n"
                                                         : "// CHECK-NOT: error\n";
  std::replace(run.begin(), run.end(), '\n', ' ');
  return llvm::formatv("{0}\n\n// RUN: {1}\n{2}", llvm::StringRef(finding.reducedText).rtrim(), run,
                       checks);
}

std::string renderReport(const Finding &finding, const Setting &setting) {
  const runtime::DeviceInfo &device = setting.device;
  std::string text =
      llvm::formatv("# {0}\n\n- Verdict: `{1}`{2}\n- Blame: {3}\n", finding.headline(),
                    nameOf(finding.result.verdict),
                    finding.isFlaky ? ", flaky: it did not repeat in a fresh process" : "",
                    nameOf(finding.blame));
  if (!finding.pass.empty())
    text += "- Pass: `" + finding.pass + "`\n";
  if (!finding.pattern.empty())
    text += "- Pattern: `" + finding.pattern + "`\n";
  text += llvm::formatv("- Versions: {0}\n- Device: {1}, {2}\n\n## Program\n\n",
                        check::describeVersions(), device.name, device.driver);
  text += fenced("mlir", renderReducedCase(finding, setting));
  text += "## Expected\n\n" + describeExpectation(finding) + "\n\n## Actual\n\n" +
          fenced("", finding.result.message);

  text += "## Grounds for the blame\n\n";
  for (const std::string &ground : finding.grounds)
    text += "- " + ground + "\n";
  if (finding.blame != Blame::Compiler)
    for (const check::Quirk &quirk : check::quirksOf(device))
      if (finding.quirk.empty() || finding.quirk == quirk.name)
        text += llvm::formatv("- This driver has the known fault `{0}`: {1} (corpus/{2}).\n",
                              quirk.name, quirk.description, quirk.reproducer);

  text += "\n## To reproduce\n\n" +
          fenced("sh", "vksmith check" + flagsToRepeat(finding, setting) + " reduced.mlir");
  if (setting.options.stockPipeline && finding.suitsStockTools)
    text += std::string("The program's RUN line does the same with stock tools.") +
            (ranOnDevice(finding.result)
                 ? " In it, `%vulkan_runtime` is MLIR's `libmlir_vulkan_runtime.so`, or "
                   "`libvksmith_runtime.so` in its place.\n\n"
                 : "\n\n");
  if (finding.blame != Blame::Compiler && !evidenceOf(finding, evidence::kAmber).empty())
    text += "Without MLIR:\n\n" + fenced("sh", "amber reduced.amber");
  if (!finding.origin.empty())
    text += "The case before reduction:\n\n" + fenced("sh", finding.origin);

  text += foldedAway("IR before " + finding.pass, "mlir",
                     evidenceOf(finding, evidence::kBefore + finding.pass));
  text += foldedAway("IR after " + finding.pass, "mlir",
                     evidenceOf(finding, evidence::kAfter + finding.pass));
  return text + foldedAway("SPIR-V", "", evidenceOf(finding, evidence::kSpirv));
}

} // namespace vksmith::campaign
