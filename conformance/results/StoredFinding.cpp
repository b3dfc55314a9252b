#include "conformance/results/StoredFinding.h"

#include "conformance/results/Format.h"
#include "conformance/results/Run.h"
#include "support/Files.h"

#include "llvm/Support/MemoryBuffer.h"

#include <filesystem>

namespace vksmith::results {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;

constexpr const char *kFactsFile = "finding.json";

llvm::Expected<StoredFinding> readFinding(const fs::path &folder) {
  auto facts = llvm::MemoryBuffer::getFile((folder / kFactsFile).string());
  if (!facts)
    return llvm::errorCodeToError(facts.getError());
  llvm::Expected<StoredFinding> finding = parseFinding((*facts)->getBuffer());
  if (auto reduced = llvm::MemoryBuffer::getFile((folder / "reduced.mlir").string());
      finding && reduced)
    finding->reducedText = (*reduced)->getBuffer();
  return finding;
}

} // namespace

std::string StoredFinding::fact(llvm::StringRef field) const {
  return facts.getString(field).value_or("").str();
}

std::set<std::string> StoredFinding::devices() const {
  std::set<std::string> names;
  if (fact("blame") != "compiler")
    for (const std::string &place : seenOn)
      names.emplace(deviceAt(place));
  return names;
}

llvm::Expected<StoredFinding> parseFinding(llvm::StringRef text) {
  llvm::Expected<json::Value> value = parseJson(text);
  if (!value)
    return value.takeError();
  if (llvm::Error error = checkFormat(*value, kFormat))
    return error;
  json::Path::Root root;
  json::ObjectMapper object(*value, root);
  StoredFinding finding;
  std::string verdict;
  std::vector<std::string> triggers, seenOn;
  if (!object.map("key", finding.key) || !object.map("verdict", verdict) ||
      !object.map("triggers", triggers) || !object.mapOptional("seen_on", seenOn) ||
      !object.mapOptional("count", finding.count))
    return root.getError();
  std::optional<Verdict> known = verdictNamed(verdict);
  if (!known)
    return llvm::createStringError("'" + verdict + "' is no verdict");
  finding.verdict = *known;
  finding.triggers = {triggers.begin(), triggers.end()};
  finding.seenOn = {seenOn.begin(), seenOn.end()};
  finding.facts = std::move(*value->getAsObject());
  return finding;
}

llvm::Error updateFinding(const StoredFinding &finding) {
  json::Object object = finding.facts;
  object["format"] = kFormat;
  object["key"] = textToJson(finding.key);
  object["verdict"] = nameOf(finding.verdict);
  object["count"] = finding.count;
  object["triggers"] = json::Array(finding.triggers);
  object["seen_on"] = json::Array(llvm::map_range(finding.seenOn, textToJson));
  return writeFile(finding.path() + "/" + kFactsFile, printJson(std::move(object)));
}

llvm::Expected<StoredFinding> copyFinding(StoredFinding finding, const std::string &resultFolder,
                                          bool isKnown) {
  fs::path from = finding.path();
  finding.resultFolder = resultFolder;
  finding.isKnown = isKnown;
  std::error_code error;
  fs::create_directories(finding.path(), error);
  if (error)
    return llvm::createFileError(finding.path(), error);
  // Written anew, since the source may be an archive's read-only copy.
  for (const fs::directory_entry &entry : fs::directory_iterator(from, error)) {
    if (entry.path().filename() == kFactsFile || !entry.is_regular_file(error))
      continue;
    auto bytes = llvm::MemoryBuffer::getFile(entry.path().string());
    if (!bytes)
      return llvm::createFileError(entry.path().string(), bytes.getError());
    if (llvm::Error failed =
            writeFile((finding.path() / entry.path().filename()).string(), (*bytes)->getBuffer()))
      return failed;
  }
  if (error)
    return llvm::createFileError(from.string(), error);
  if (llvm::Error failed = updateFinding(finding))
    return failed;
  return finding;
}

llvm::Expected<std::map<std::string, StoredFinding>> readFindings(const std::string &resultFolder) {
  std::map<std::string, StoredFinding> findings;
  for (bool isKnown : {true, false}) {
    std::error_code absent;
    for (const fs::directory_entry &entry :
         fs::directory_iterator(resultFolder + (isKnown ? "/known" : "/findings"), absent)) {
      // It is written last, so a folder that has it is whole.
      if (!fs::exists(entry.path() / kFactsFile, absent))
        continue;
      llvm::Expected<StoredFinding> finding = readFinding(entry.path());
      if (!finding)
        return llvm::createFileError((entry.path() / kFactsFile).string(), finding.takeError());
      finding->name = entry.path().filename();
      finding->isKnown = isKnown;
      finding->resultFolder = resultFolder;
      if (json::isUTF8(finding->name))
        findings[entry.path().filename()] = std::move(*finding);
    }
  }
  return findings;
}

} // namespace vksmith::results
