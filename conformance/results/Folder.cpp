#include "conformance/results/Folder.h"

#include "conformance/results/Baseline.h"
#include "conformance/results/Summary.h"
#include "support/Files.h"
#include "support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <unistd.h>

namespace vksmith::results {
namespace {

namespace fs = std::filesystem;

/// What a kill leaves of the first journal, before that has its name, does not count.
bool holdsAnything(const std::string &folder) {
  std::error_code unreadable;
  return llvm::any_of(fs::directory_iterator(folder, unreadable), [](const auto &entry) {
    return !entry.path().filename().string().starts_with("journal-1.jsonl.");
  });
}

llvm::Error requireSameSettings(const RunInfo &begun, const RunInfo &wanted) {
  std::map<std::string, std::string> was = begun.identity(), is = wanted.identity();
  was["shard"] = begun.describeShard();
  is["shard"] = wanted.describeShard();
  for (const std::string &name : llvm::make_first_range(was))
    is.try_emplace(name);
  for (const auto &[name, value] : is) {
    const std::string &before = was[name];
    // The journal holds only UTF-8.
    if (textToJson(value) == textToJson(before))
      continue;
    if (llvm::StringRef(before + value).contains('\n'))
      return llvm::createStringError("its " + name + " was a different one");
    return llvm::createStringError("its " + llvm::Twine(name) + " was '" + before + "', not '" +
                                   value + "'");
  }
  return llvm::Error::success();
}

std::optional<CaseResult> missingCaseOf(const StoredFinding &finding, const Run &run) {
  std::optional<int64_t> index = finding.facts.getInteger(kFirstCase);
  if (finding.count != 0 || finding.isKnown || run.info.plannedCases || !index ||
      finding.fact(kFirstPlace) != run.info.place() || run.has(*index))
    return std::nullopt;
  return CaseResult{.index = static_cast<uint64_t>(*index),
                    .verdict = finding.verdict,
                    .status = statusOf(finding.verdict),
                    .message = finding.fact("message"),
                    .finding = finding.name,
                    .endedAtMilliseconds = run.milliseconds,
                    .origin = finding.fact("origin")};
}

std::string baselineNameFor(const RunInfo &info) {
  constexpr size_t kMaxLength = 60;
  std::string name;
  for (char c : llvm::StringRef(info.place()).lower())
    if (llvm::isAlnum(c) || !name.ends_with('-'))
      name += llvm::isAlnum(c) ? c : '-';
  return llvm::formatv("baseline-{0}-{1:x-4}.csv",
                       llvm::StringRef(name).take_front(kMaxLength).trim('-'),
                       llvm::xxh3_64bits(info.subject()) & 0xffff);
}

std::string causeOf(const CaseResult &result, const Results &results) {
  if (result.verdict == Verdict::Unsupported)
    return "Not supported";
  if (result.verdict == Verdict::Untouched)
    return "The passes change nothing";
  auto finding = results.findings.find(result.finding);
  return finding == results.findings.end()
             ? std::string(nameOf(result.verdict)) + ", of no known cause"
             : finding->second.fact("headline");
}

/// The baseline that would make the runs of one suite pass.
llvm::Expected<std::string> nextBaseline(llvm::ArrayRef<const Run *> runs, const Results &results) {
  const RunInfo &info = runs.front()->info;
  llvm::Expected<Baseline> baseline = Baseline::parse(info.baseline, "the journal's baseline");
  if (!baseline)
    return baseline.takeError();
  // An older one may speak for cases that did not run, of which it cannot be told which are
  // skipped.
  auto filter = info.settings.find("--filter");
  if (!baseline->hasEntries() ||
      (runs.size() == info.shardCount && (filter == info.settings.end() || filter->second.empty())))
    baseline->startListingSkips();
  std::vector<Baseline::Surprise> surprises;
  for (const Run *run : runs) {
    for (const CaseResult &result : run->cases) {
      bool isListedSkip = baseline->expectationOf(result.name) == Status::Skip;
      bool isNewSkip = result.status == Status::Skip && !result.isSkipExpected;
      if (failsTheRun(result.status) ||
          (baseline->listsSkips() &&
           (isNewSkip || (isListedSkip && result.status == Status::Pass))))
        surprises.push_back({result.name, result.status, causeOf(result, results)});
    }
  }
  std::ranges::sort(surprises, {}, &Baseline::Surprise::name);
  return baseline->textAfter(surprises);
}

/// By the name of its file.
llvm::Expected<std::map<std::string, std::string>> nextBaselines(const Results &results) {
  std::map<std::string, std::vector<const Run *>> bySubject;
  for (const Run &run : results.runs)
    if (run.info.isSuite())
      bySubject[run.info.subject()].push_back(&run);
  std::map<std::string, std::string> texts;
  for (const std::vector<const Run *> &runs : llvm::make_second_range(bySubject)) {
    std::string name = bySubject.size() == 1 ? "baseline.csv" : baselineNameFor(runs.front()->info);
    if (llvm::Error error = nextBaseline(runs, results).moveInto(texts[name]))
      return error;
  }
  return texts;
}

} // namespace

std::string journalPath(const std::string &folder, size_t number) {
  return llvm::formatv("{0}/journal-{1}.jsonl", folder, number);
}

bool isResultFolder(const std::string &folder) {
  return llvm::sys::fs::exists(journalPath(folder, 1));
}

llvm::Expected<Results> readResults(const std::string &folder) {
  if (!isResultFolder(folder))
    return llvm::createStringError(folder + " is no result folder: it has no journal-1.jsonl");
  Results results;
  for (std::string path;
       llvm::sys::fs::exists(path = journalPath(folder, results.runs.size() + 1));) {
    auto text = llvm::MemoryBuffer::getFile(path, false, false, /*IsVolatile=*/true);
    if (!text)
      return llvm::createFileError(path, text.getError());
    llvm::Expected<Run> run = parseJournal((*text)->getBuffer(), path);
    if (!run)
      return run.takeError();
    results.runs.push_back(std::move(*run));
  }
  if (llvm::Error error = readFindings(folder).moveInto(results.findings))
    return error;
  results.recount();
  return results;
}

llvm::Expected<std::unique_ptr<Folder>> Folder::claim(const std::string &path, bool resumes,
                                                      llvm::ArrayRef<View> views) {
  std::error_code error;
  fs::create_directories(path, error);
  int lock = error ? -1 : open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0)
    return llvm::createStringError("cannot make the folder " + path + ": " +
                                   (error ? error : llvm::errnoAsErrorCode()).message());
  std::unique_ptr<Folder> folder(new Folder(path, lock, views));
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return llvm::createStringError("another vksmith is writing to " + path);
  if (resumes && isResultFolder(path))
    return folder;
  if (holdsAnything(path))
    return llvm::createStringError(path + " is not empty; give --out a new folder");
  return folder;
}

Folder::~Folder() { close(lock); }

llvm::Error Folder::resume(const std::vector<RunInfo> &runs) {
  if (llvm::Error error = readResults(path).moveInto(results))
    return error;
  if (results.runs.size() > runs.size())
    return llvm::createStringError("it holds " + llvm::Twine(results.runs.size()) + " runs, not " +
                                   llvm::Twine(runs.size()));
  for (auto [begun, wanted] : llvm::zip(results.runs, runs))
    if (llvm::Error error = requireSameSettings(begun.info, wanted))
      return error;
  for (auto [index, run] : llvm::enumerate(results.runs))
    if (llvm::Error error =
            Journal::open(journalPath(path, index + 1), run).moveInto(journals.emplace_back()))
      return error;
  // A finding reaches the disk before its case. If that did not follow, the case is run again,
  // except in a timed run, where it might not be the same program.
  for (auto [run, journal] : llvm::zip(results.runs, journals))
    for (const StoredFinding &finding : llvm::make_second_range(results.findings))
      if (std::optional<CaseResult> first = missingCaseOf(finding, run))
        if (llvm::Error error = journal->addCase(*first))
          return error;
  results.recount();
  std::erase_if(results.findings, [](const auto &entry) { return entry.second.count == 0; });
  std::vector<fs::path> orphans;
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(path + "/findings", ignored))
    if (!results.findings.contains(entry.path().filename()))
      orphans.push_back(entry.path());
  for (const fs::path &orphan : orphans)
    fs::remove_all(orphan, ignored);
  for (const StoredFinding &finding : llvm::make_second_range(results.findings))
    if (llvm::Error error = updateFinding(finding))
      return error;
  return llvm::Error::success();
}

llvm::Error Folder::begin(const std::vector<RunInfo> &runs) {
  if (isResultFolder(path))
    if (llvm::Error error = resume(runs))
      return llvm::createStringError("cannot resume " + path + ": " +
                                     llvm::toString(std::move(error)));
  for (const RunInfo &info : llvm::drop_begin(runs, results.runs.size())) {
    std::string file = journalPath(path, results.runs.size() + 1);
    if (llvm::Error error = Journal::create(file, info))
      return error;
    if (llvm::Error error =
            Journal::open(file, results.runs.emplace_back(info)).moveInto(journals.emplace_back()))
      return error;
  }
  return save();
}

llvm::Error Folder::save() {
  if (std::error_code error; !fs::create_directories(path + "/findings", error) && error)
    return llvm::createFileError(path + "/findings", error);
  for (const StoredFinding *finding : results.recount())
    if (llvm::Error error = updateFinding(*finding))
      return error;
  if (llvm::Error error = writeFile(path + "/summary.json", renderSummary(results)))
    return error;
  for (auto [file, render] : views)
    if (llvm::Error error = writeFile(path + "/" + file, render(results)))
      return error;
  llvm::Expected<std::map<std::string, std::string>> baselines = nextBaselines(results);
  if (!baselines)
    return baselines.takeError();
  for (const auto &[name, text] : *baselines)
    if (llvm::Error error = writeFile(path + "/" + name, text))
      return error;
  return llvm::Error::success();
}

} // namespace vksmith::results
