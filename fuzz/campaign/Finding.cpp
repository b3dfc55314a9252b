#include "fuzz/campaign/Finding.h"

#include "conformance/check/Command.h"
#include "conformance/report/Summary.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <filesystem>

namespace vksmith::campaign {
namespace {

namespace json = llvm::json;

std::string folderOf(const Finding &finding, const std::string &resultFolder) {
  return resultFolder + "/findings/" + finding.name;
}

llvm::Expected<Finding> readFinding(const std::filesystem::path &file) {
  auto buffer = llvm::MemoryBuffer::getFile(file.string());
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  llvm::StringRef text = (*buffer)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value)
    return value.takeError();

  json::Path::Root root;
  json::ObjectMapper object(*value, root);
  Finding finding;
  int format = 0;
  std::string verdict;
  std::vector<std::string> triggers;
  if (object && object.map("format", format) && format > report::kFormat)
    return llvm::createStringError("it has format %d, which needs a newer vksmith", format);
  if (format == 0 || !object.map("key", finding.key) || !object.map("verdict", verdict) ||
      !object.map("triggers", triggers))
    return root.getError();
  finding.name = file.parent_path().filename();
  finding.result.verdict = check::verdictNamed(verdict).value_or(check::Verdict::Mismatch);
  finding.triggers = {triggers.begin(), triggers.end()};
  finding.count = 0;
  return finding;
}

} // namespace

const char *nameOf(Blame blame) {
  constexpr const char *kNames[] = {"compiler", "driver", "unknown"};
  return kNames[static_cast<size_t>(blame)];
}

llvm::Error updateFinding(const Finding &finding, const std::string &resultFolder) {
  json::Object object{{"format", report::kFormat},
                      {"verdict", nameOf(finding.result.verdict)},
                      {"blame", nameOf(finding.blame)},
                      {"ops", finding.ops},
                      {"op_count", finding.opCount},
                      {"count", finding.count},
                      {"flaky", finding.isFlaky},
                      {"key", check::textToJson(finding.key)},
                      {"message", check::textToJson(finding.result.message)},
                      {"suspect", finding.suspect},
                      {"pass", finding.pass},
                      {"pattern", finding.pattern},
                      {"triggers", json::Array(finding.triggers)},
                      {"origin", check::textToJson(finding.origin)},
                      {"found_after_seconds", finding.foundAfterSeconds},
                      {"reduction_seconds", finding.reductionSeconds}};
  return check::writeFile(folderOf(finding, resultFolder) + "/finding.json",
                          llvm::formatv("{0:2}\n", json::Value(std::move(object))).str());
}

llvm::Error writeFinding(const Finding &finding, const Setting &setting,
                         const std::string &resultFolder) {
  std::string folder = folderOf(finding, resultFolder);
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  std::map<std::string, std::string> files = {{"case.mlir", finding.caseText},
                                              {"reduced.mlir", renderReducedCase(finding, setting)},
                                              {"REPORT.md", renderReport(finding, setting)}};
  if (auto script = finding.result.evidence.find(check::evidence::kAmber);
      script != finding.result.evidence.end() && finding.blame != Blame::Compiler)
    files["reduced.amber"] = script->second;
  for (const auto &[name, text] : files)
    if (llvm::Error error = check::writeFile(folder + "/" + name, text))
      return error;
  // Last, so that a folder that has it is whole.
  return updateFinding(finding, resultFolder);
}

llvm::Expected<std::vector<Finding>> readFindings(const std::string &resultFolder) {
  if (!llvm::sys::fs::exists(resultFolder + "/summary.json"))
    return llvm::createStringError(resultFolder + " is no result folder: it has no summary.json");
  std::set<std::filesystem::path> files;
  std::error_code noFindings;
  for (const auto &entry :
       std::filesystem::directory_iterator(resultFolder + "/findings", noFindings))
    if (llvm::sys::fs::exists((entry.path() / "finding.json").string()))
      files.insert(entry.path() / "finding.json");
  std::vector<Finding> findings;
  for (const std::filesystem::path &file : files)
    if (llvm::Error error = readFinding(file).moveInto(findings.emplace_back()))
      return llvm::createFileError(file.string(), std::move(error));
  return findings;
}

} // namespace vksmith::campaign
