// The texts of a finding, ready to paste into a bug tracker.
#include "fuzz/triage/Finding.h"

#include "conformance/toolchain/Subject.h"
#include "support/Command.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::triage {
namespace {

std::string irOf(const std::map<std::string, std::string> &byPass, const std::string &pass) {
  auto found = byPass.find(pass);
  return found == byPass.end() ? "" : found->second;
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

/// Even a compiler's fault may need the device, whose features decide what is compiled.
std::string flagsToRepeat(const Finding &finding, Configuration configuration) {
  configuration.options = finding.passOptions.value_or(configuration.options.withoutTransform());
  if (finding.passOptions && toolchain::needsNoDevice(configuration.options))
    configuration.selector.clear();
  configuration.options.otherCompilers.clear();
  // The program asks for those that it needs.
  if (!finding.passOptions)
    configuration.options.spirvForms.clear();
  if (!finding.toolCommand.empty()) {
    configuration.options.spirvTool = finding.toolCommand;
    configuration.selector.clear();
  }
  double &seconds = configuration.options.timeoutSeconds;
  seconds = finding.timeoutSeconds.value_or(seconds);
  return configuration.flagsAndDevice();
}

/// The start of a title, for a failure of an outside tool, which names no pass.
std::string tellingOpsIn(const std::vector<std::string> &ops) {
  constexpr size_t kMostOps = 3;
  constexpr const char *kPlumbing[] = {"arith.constant", "memref.load", "memref.store",
                                       "gpu.return"};
  auto telling = llvm::filter_to_vector(
      ops, [&](const std::string &op) { return !llvm::is_contained(kPlumbing, op); });
  return telling.empty() || telling.size() > kMostOps ? "" : llvm::join(telling, ", ") + ": ";
}

std::string describeRewrite(const GuiltyRewrite &rewrite) {
  if (rewrite.empty())
    return "";
  return "## The rewrite\n\nBefore:\n\n" + fenced("mlir", rewrite.before) + "After:\n\n" +
         fenced("mlir", rewrite.after);
}

std::string describeExpectation(const Finding &finding) {
  if (finding.passOptions && finding.result.verdict == Verdict::Mismatch)
    return "The program has no undefined behaviour, so it must compute the same after the pass.";
  if (finding.passOptions)
    return "The program verifies and is well-defined, so the pass must either decline or leave IR "
           "that verifies.";
  if (!finding.toolCommand.empty())
    return "The module is valid and well-defined, so the tool must leave one that is valid and "
           "computes the same.";
  if (finding.result.failure.reason == Reason::DriverComplaint)
    return "The module is valid, so the driver must compile it to code that its own validator "
           "takes.";
  if (!finding.assembly.empty() && finding.result.verdict == Verdict::Mismatch)
    return "The module is valid and has no undefined behaviour, so the device must give the "
           "permitted values.";
  if (finding.convention)
    return "This rests on a convention. " + std::string(finding.convention->explanation);
  if (finding.result.verdict == Verdict::Mismatch)
    return finding.requirement + (finding.requirement.empty() ? "" : " ") +
           "The program has no undefined behaviour, so the device must give the permitted values.";
  if (finding.result.failure.stage == Stage::Driver)
    return "The module is valid and the program well-defined, so the launch must finish.";
  return "The program verifies and is well-defined, so the compiler must either refuse it or give "
         "SPIR-V that is valid for Vulkan.";
}

/// The ways to repeat it with no MLIR.
std::string describeStandalone(const Finding &finding, const Configuration &configuration,
                               llvm::StringRef file) {
  std::map<std::string, std::string> files = spirvFilesOf(finding);
  auto path = [&](const char *ending) { return shellQuoted(besideProgram(file, ending)); };
  std::string text;
  if (!finding.toolCommand.empty() && files.contains(".spv")) {
    std::string command =
        replaced(replaced(finding.toolCommand, "{input}", path(".spv")), "{output}", "result.spv");
    text += fenced(
        "sh",
        command +
            (llvm::StringRef(finding.toolCommand).contains("{input}") ? "" : " < " + path(".spv")) +
            (llvm::StringRef(finding.toolCommand).contains("{output}") ? "" : " > result.spv"));
  }
  if (files.contains(".c")) {
    text += "With the Vulkan loader alone:\n\n" +
            fenced("sh", "cc " + path(".c") + " -o reduced -lvulkan -lm && ./reduced");
    if (!configuration.device.runsKernels)
      text += "For RADV with no GPU, set `RADV_FORCE_FAMILY` to the chip above, and "
              "`ACO_DEBUG=validateir,validatera`.\n\n";
  }
  if (files.contains(".amber") && configuration.device.runsKernels)
    text += "With Amber, where a wrong result shows as `Verifier failed`:\n\n" +
            fenced("sh", "amber " + finding.result.evidence.amberFlags + " " + path(".amber"));
  return text;
}

} // namespace

std::string Finding::headline() const {
  if (passOptions)
    return (pass.empty() ? tellingOpsIn(ops) : "") + result.failure.summary();
  std::string what =
      result.verdict == Verdict::Mismatch ? "wrong result" : result.failure.summary();
  if (convention)
    what += ", by a convention";
  std::string subject = instructions.empty() ? suspect : llvm::join(instructions, ", ");
  if (!toolFlag.empty())
    subject = "--" + toolFlag + (subject.empty() ? "" : " on " + subject);
  return subject.empty() ? what : subject + ": " + what;
}

std::string commandToRepeat(const Finding &finding, const Configuration &configuration) {
  return "vksmith check" + flagsToRepeat(finding, configuration);
}

std::string renderReducedCase(const Finding &finding, const Configuration &configuration) {
  std::string checks = finding.toolCommand.empty() ? finding.result.evidence.checkLines : "";
  std::string run = std::string(checks.empty() ? "vksmith check" : "vksmith run") +
                    flagsToRepeat(finding, configuration) + " %s | FileCheck %s";
  if (finding.standaloneTest)
    run = finding.standaloneTest->command;
  if (checks.empty())
    checks = finding.standaloneTest ? finding.standaloneTest->checkLines : "// CHECK: : pass:\n";
  std::replace(run.begin(), run.end(), '\n', ' ');
  return llvm::formatv("{0}\n\n// RUN: {1}\n{2}", llvm::StringRef(finding.reducedText).rtrim(), run,
                       checks);
}

std::string renderReport(const Finding &finding, const Configuration &configuration,
                         llvm::StringRef file) {
  const runtime::DeviceInfo &device = configuration.device;
  std::string text =
      llvm::formatv("# {0}\n\n- Verdict: `{1}`{2}\n- Blame: {3}\n", finding.headline(),
                    nameOf(finding.result.verdict),
                    finding.isFlaky ? ", flaky: it did not repeat in a fresh process" : "",
                    nameOf(finding.blame));
  if (finding.isUnfinished)
    text += llvm::formatv("- Reduction: unfinished, so the title and the blame may be wrong. To go "
                          "on from here, run `vksmith reduce{0} {1} -o {1} --report REPORT.md`\n",
                          flagsToRepeat(finding, configuration), shellQuoted(file));
  if (!finding.pass.empty())
    text += "- Pass: `" + finding.pass + "`\n";
  if (!finding.pattern.empty())
    text += "- Pattern: `" + finding.pattern + "`\n";
  text += "- Versions: " +
          versionsOf(finding.passOptions.value_or(configuration.options.withoutTransform())) + "\n";
  if (!finding.compilers.empty())
    text += "- Affects: " + summarizeVersions(finding.compilers) + "\n";
  if (!finding.passOptions && finding.toolCommand.empty())
    text += llvm::formatv("- Device: {0}, {1}\n", device.name, device.driver);
  if (!finding.forms.empty())
    text += "- Forms of SPIR-V: " + llvm::join(finding.forms, ", ") + "\n";
  std::string program = renderReducedCase(finding, configuration);
  text += "\n" + describeRewrite(finding.result.evidence.rewrite) +
          (finding.assembly.empty() ? "## Program\n\n" + fenced("mlir", program)
                                    : "## Shader\n\n" + fenced("", finding.assembly));
  text += "## Expected\n\n" + describeExpectation(finding) + "\n\n## Actual\n\n" +
          fenced("", replaced(finding.result.message(), kReducedName, file));

  text += "## Grounds for the blame\n\n";
  for (const std::string &ground : finding.grounds)
    text += "- " + ground + "\n";
  for (const CompilerVerdict &compiler : finding.compilers)
    text += llvm::formatv("- `{0}`{1} gives `{2}`.\n", compiler.command,
                          compiler.version.empty() ? "" : ", MLIR " + compiler.version + ",",
                          compiler.verdict);
  std::string otherFaults;
  if (finding.blame != Blame::Compiler) {
    for (const drivers::KnownFault &fault : configuration.knownFaults()) {
      std::string line =
          llvm::formatv("`{0}`: {1}{2}.\n", fault.name, fault.description,
                        fault.reproducer.empty() ? "" : " (" + fault.reproducer + ")");
      if (finding.knownFault == fault.name)
        text += "- This driver has the known fault " + line;
      else if (finding.knownFault.empty())
        otherFaults += line;
    }
  }

  std::string standalone = describeStandalone(finding, configuration, file);
  text += "\n## To reproduce\n\n" + standalone +
          (standalone.empty() ? "" : "With vksmith, from the MLIR:\n\n") +
          fenced("sh", commandToRepeat(finding, configuration) + " " + shellQuoted(file));
  if (finding.standaloneTest)
    text += finding.standaloneTest->note + "\n\n";
  if (!finding.origin.empty())
    text += "The case before reduction:\n\n" + fenced("sh", finding.origin);

  text += foldedAway("The known faults of this driver", "", otherFaults);
  text += foldedAway("IR before " + finding.pass, "mlir",
                     irOf(finding.result.evidence.before, finding.pass));
  text += foldedAway("IR after " + finding.pass, "mlir",
                     irOf(finding.result.evidence.after, finding.pass));
  if (!finding.assembly.empty())
    text += foldedAway("The MLIR that it came from", "mlir", program);
  if (!finding.toolCommand.empty())
    return text + foldedAway("What the tool makes of it", "", finding.result.evidence.spirv);
  return text +
         foldedAway("SPIR-V", "", finding.assembly.empty() ? finding.result.evidence.spirv : "");
}

} // namespace vksmith::triage
