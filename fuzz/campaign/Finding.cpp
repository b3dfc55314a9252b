#include "fuzz/campaign/Finding.h"

#include "conformance/check/Command.h"

#include <filesystem>

namespace vksmith::campaign {

const char *nameOf(Blame blame) {
  constexpr const char *kNames[] = {"compiler", "driver", "unknown"};
  return kNames[static_cast<size_t>(blame)];
}

Target Setting::target() const { return options.targetFor(device.target); }

bool isOldDriverFault(const Finding &finding, const Setting &setting) {
  return !finding.quirk.empty() && setting.options.testsOwnPipeline();
}

llvm::Expected<report::StoredFinding> writeFinding(const Finding &finding, const Setting &setting,
                                                   const std::string &resultFolder, bool isKnown) {
  report::StoredFinding stored{
      .name = finding.name,
      .key = finding.key,
      .verdict = finding.result.verdict,
      .count = finding.count,
      .triggers = finding.triggers,
      .seenOn = {},
      .facts = llvm::json::Object{{"blame", nameOf(finding.blame)},
                                  {"ops", finding.ops},
                                  {"op_count", finding.opCount},
                                  {"flaky", finding.isFlaky},
                                  {"headline", check::textToJson(finding.headline())},
                                  {"message", check::textToJson(finding.result.message)},
                                  {"suspect", finding.suspect},
                                  {"pass", finding.pass},
                                  {"pattern", finding.pattern},
                                  {"origin", check::textToJson(finding.origin)},
                                  {"found_after_seconds", finding.foundAfterSeconds},
                                  {"reduction_seconds", finding.reductionSeconds}},
      .reducedText = renderReducedCase(finding, setting),
      .isKnown = isKnown,
      .resultFolder = resultFolder};
  if (std::error_code error; !std::filesystem::create_directories(stored.path(), error) && error)
    return llvm::createFileError(stored.path(), error);
  std::map<std::string, std::string> files = {{"case.mlir", finding.caseText},
                                              {"reduced.mlir", stored.reducedText},
                                              {"REPORT.md", renderReport(finding, setting)}};
  if (auto script = finding.result.evidence.find(check::evidence::kAmber);
      script != finding.result.evidence.end() && finding.blame != Blame::Compiler)
    files["reduced.amber"] = script->second;
  for (const auto &[name, text] : files)
    if (llvm::Error error = check::writeFile(stored.path() + "/" + name, text))
      return error;
  // Last, so that a folder that has it is whole.
  if (llvm::Error error = report::updateFinding(stored))
    return error;
  return stored;
}

} // namespace vksmith::campaign
