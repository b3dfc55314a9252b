#include "fuzz/triage/Finding.h"

#include "support/Files.h"

#include <filesystem>

namespace vksmith::triage {

const char *nameOf(Blame blame) {
  constexpr const char *kNames[] = {"compiler", "driver", "unknown"};
  return kNames[static_cast<size_t>(blame)];
}

/// Who must fix it, as a heading.
static std::string ownerOf(const Finding &finding, const Configuration &configuration) {
  std::unique_ptr<toolchain::Toolchain> toolchain = configuration.toolchain();
  if (finding.result.verdict == Verdict::InternalError)
    return "vksmith";
  if (finding.passOptions)
    return finding.passOptions->transform.empty() ? "The opt tool" : "MLIR's passes";
  if (!finding.toolCommand.empty())
    return std::filesystem::path(llvm::StringRef(finding.toolCommand).split(' ').first.str())
        .filename();
  switch (finding.blame) {
  case Blame::Compiler:
    return toolchain->traits().isTrusted ? "vksmith"
                                         : "The conversion to SPIR-V: " + toolchain->title();
  case Blame::Driver:
    return "The driver: " + configuration.device.driver;
  case Blame::Unknown:
    break;
  }
  return "";
}

bool isOldDriverFault(const Finding &finding, const Configuration &configuration) {
  return !finding.knownFault.empty() && configuration.toolchain()->traits().isTrusted;
}

std::map<std::string, std::string> spirvFilesOf(const Finding &finding) {
  std::map<std::string, std::string> files = {
      {".spv",
       {reinterpret_cast<const char *>(finding.spirv.data()),
        finding.spirv.size() * sizeof(uint32_t)}}};
  if (finding.blame != Blame::Compiler) {
    files[".amber"] = finding.result.evidence.amberScript;
    files[".c"] = finding.result.evidence.cProgram;
  }
  std::erase_if(files, [](const auto &file) { return file.second.empty(); });
  return files;
}

std::string besideProgram(llvm::StringRef file, llvm::StringRef ending) {
  file.consume_back(".mlir");
  return (file + ending).str();
}

llvm::Expected<results::StoredFinding> writeFinding(const Finding &finding,
                                                    const Configuration &configuration,
                                                    const std::string &resultFolder, bool isKnown) {
  results::StoredFinding stored{
      .name = finding.name,
      .key = finding.key,
      .verdict = finding.result.verdict,
      .count = finding.count,
      .triggers = finding.triggers,
      .seenOn = finding.places,
      .facts = llvm::json::Object{{"blame", nameOf(finding.blame)},
                                  {"ops", finding.ops},
                                  {"op_count", finding.opCount},
                                  {"flaky", finding.isFlaky},
                                  {"headline", textToJson(finding.headline())},
                                  {"message", textToJson(finding.result.message())},
                                  {"suspect", finding.suspect},
                                  {"pass", finding.pass},
                                  {"pattern", finding.pattern},
                                  {"origin", textToJson(finding.origin)},
                                  {"found_after_seconds", finding.foundAfterSeconds},
                                  {"reduction_seconds", finding.reductionSeconds}},
      .reducedText = renderReducedCase(finding, configuration),
      .isKnown = isKnown,
      .resultFolder = resultFolder};
  stored.facts[results::kFormerKey] =
      textToJson(finding.formerKey.empty() ? finding.key : finding.formerKey);
  stored.facts["owner"] = textToJson(ownerOf(finding, configuration));
  stored.facts["command"] = textToJson(commandToRepeat(finding, configuration));
  if (finding.isUnfinished)
    stored.facts["unfinished"] = true;
  if (finding.firstCase) {
    stored.facts[results::kFirstCase] = finding.firstCase->first;
    stored.facts[results::kFirstPlace] = textToJson(finding.firstCase->second);
  }
  if (!finding.instructions.empty())
    stored.facts["instructions"] = finding.instructions;
  if (!finding.forms.empty())
    stored.facts["forms"] = llvm::json::Array(finding.forms);
  if (finding.convention)
    stored.facts["convention"] = std::string(finding.convention->name);
  if (!finding.compilers.empty()) {
    llvm::json::Array compilers;
    for (const CompilerVerdict &compiler : finding.compilers)
      compilers.push_back(
          llvm::json::Object{{"command", textToJson(compiler.command)},
                             {"version", compiler.version},
                             {"verdict", compiler.verdict},
                             {"affected", compiler.state == CompilerVerdict::State::Affected}});
    stored.facts["compilers"] = std::move(compilers);
    stored.facts["affects"] = textToJson(summarizeVersions(finding.compilers));
  }
  if (finding.passOptions)
    stored.facts["transform"] = textToJson(finding.passOptions->transform);
  if (std::error_code error; !std::filesystem::create_directories(stored.path(), error) && error)
    return llvm::createFileError(stored.path(), error);
  std::map<std::string, std::string> files = {{"case.mlir", finding.caseText},
                                              {"reduced.mlir", stored.reducedText},
                                              {"REPORT.md", renderReport(finding, configuration)}};
  for (const auto &[ending, bytes] : spirvFilesOf(finding))
    files[besideProgram(kReducedName, ending)] = bytes;
  for (const auto &[name, text] : files)
    if (llvm::Error error = writeFile(stored.path() + "/" + name, text))
      return error;
  // Last, so that a folder that has it is whole.
  if (llvm::Error error = results::updateFinding(stored))
    return error;
  return stored;
}

} // namespace vksmith::triage
