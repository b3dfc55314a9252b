#include "conformance/results/Journal.h"

#include "conformance/results/Format.h"
#include "support/Files.h"
#include "support/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <unistd.h>

namespace vksmith::results {
namespace {

namespace json = llvm::json;

std::string lineOf(llvm::function_ref<void(json::OStream &)> writeFields) {
  std::string line;
  llvm::raw_string_ostream stream(line);
  json::OStream out(stream);
  out.object([&] { writeFields(out); });
  return line + "\n";
}

template <typename Value>
bool mapNamed(json::ObjectMapper &object, json::Path path, llvm::StringLiteral key,
              std::optional<Value> (*named)(llvm::StringRef), Value &value) {
  std::string name;
  if (!object.map(key, name))
    return false;
  std::optional<Value> known = named(name);
  if (known)
    value = *known;
  else
    path.field(key).report("unknown name");
  return known.has_value();
}

llvm::Expected<RunInfo> readHeader(const json::Value &value) {
  if (llvm::Error error = checkFormat(value, kFormat))
    return error;
  json::Path::Root root;
  json::ObjectMapper object(value, root);
  RunInfo info;
  if (!object.map("command", info.command) || !object.map("device", info.device) ||
      !object.map("driver", info.driver) || !object.map("pipeline", info.pipeline) ||
      !object.map("variant", info.variant) || !object.map("versions", info.versions) ||
      !object.map("seed", info.seed) || !object.map("planned_cases", info.plannedCases) ||
      !object.map("settings", info.settings) || !object.map("shard", info.shard) ||
      !object.map("shards", info.shardCount) || !object.map("baseline", info.baseline) ||
      !object.map("started_at", info.startedAt) || !object.mapOptional("flags", info.flags))
    return root.getError();
  if (info.shard < 1 || info.shard > info.shardCount)
    return llvm::createStringError("there is no shard " + info.describeShard());
  return info;
}

bool readCase(json::ObjectMapper &object, json::Path path, CaseResult &result) {
  std::vector<uint64_t> compared;
  std::string program = "0";
  if (!object.map("case", result.index) || !object.mapOptional("name", result.name) ||
      !object.mapOptional("op", result.op) || !object.mapOptional("type", result.type) ||
      !object.mapOptional("program", program) ||
      !mapNamed(object, path, "verdict", verdictNamed, result.verdict) ||
      !mapNamed(object, path, "status", statusNamed, result.status) ||
      !object.mapOptional("message", result.message) ||
      !object.mapOptional("cause", result.cause) ||
      !object.mapOptional("skip_expected", result.isSkipExpected) ||
      !object.mapOptional("finding", result.finding) || !object.map("compared", compared) ||
      !object.mapOptional("origin", result.origin) || !object.mapOptional("text", result.text) ||
      !object.mapOptional("triage_ms", result.triageMilliseconds) ||
      !object.map("ms", result.milliseconds) || !object.map("at_ms", result.endedAtMilliseconds))
    return false;
  if (compared.size() != 3 || llvm::StringRef(program).getAsInteger(16, result.program)) {
    path.report("expected three counts in \"compared\", and a hash in \"program\"");
    return false;
  }
  result.comparisons = {compared[0], compared[1], compared[2]};
  return true;
}

void applyExecuted(Run &run, const std::map<std::string, uint64_t> &executed) {
  for (const auto &[shape, count] : executed)
    run.executed[shape] += count;
}

/// An event of another kind is a later version's, and is passed over.
llvm::Error readEvent(const json::Value &value, Run &run) {
  json::Path::Root root;
  json::ObjectMapper object(value, root);
  if (!object)
    return root.getError();
  const json::Object &fields = *value.getAsObject();
  if (fields.get("case")) {
    CaseResult result;
    return readCase(object, root, result) ? run.add(std::move(result)) : root.getError();
  }
  if (fields.get("recheck")) {
    std::string finding;
    if (!object.map("recheck", finding) ||
        !mapNamed(object, root, "verdict", verdictNamed, run.rechecks[finding]))
      return root.getError();
  } else if (fields.get("refile")) {
    std::string from, to;
    bool isExpected = false;
    if (!object.map("refile", from) || !object.map("to", to) || !object.map("known", isExpected))
      return root.getError();
    run.refile(from, to, isExpected);
  } else if (fields.get("executed")) {
    std::map<std::string, uint64_t> executed;
    if (!object.map("executed", executed))
      return root.getError();
    applyExecuted(run, executed);
  } else if (fields.get("complete")) {
    uint64_t milliseconds = 0;
    bool isComplete = false;
    std::string error;
    std::optional<uint64_t> cases;
    if (!object.map("cases", cases) || !object.map("complete", isComplete) ||
        !object.map("at_ms", milliseconds) || !object.mapOptional("error", error) ||
        !object.mapOptional("lost", run.isLost))
      return root.getError();
    run.stop(milliseconds, isComplete, cases, error);
  } else if (fields.get("format")) {
    return llvm::createStringError("a second run starts here; 'vksmith report' joins results");
  }
  return llvm::Error::success();
}

llvm::StringRef wholeLinesOf(llvm::StringRef text) { return text.take_front(text.rfind('\n') + 1); }

} // namespace

llvm::Expected<Run> parseJournal(llvm::StringRef text, llvm::StringRef file) {
  std::optional<Run> run;
  auto read = [&](llvm::StringRef line) -> llvm::Error {
    llvm::Expected<json::Value> value = parseJson(line);
    if (!value)
      return value.takeError();
    if (run)
      return readEvent(*value, *run);
    llvm::Expected<RunInfo> info = readHeader(*value);
    if (info)
      run.emplace(std::move(*info));
    return info.takeError();
  };
  size_t number = 0;
  for (llvm::StringRef line : llvm::split(wholeLinesOf(text), '\n')) {
    ++number;
    if (!line.trim().empty())
      if (llvm::Error error = read(line))
        return errorAt(file, number, llvm::toString(std::move(error)));
  }
  if (!run)
    return errorAt(file, 1, "the journal is empty");
  return std::move(*run);
}

llvm::Error Journal::create(const std::string &path, const RunInfo &info) {
  json::Object settings;
  for (const auto &[flag, value] : info.settings)
    settings[flag] = textToJson(value);
  return writeFile(path, lineOf([&](json::OStream &out) {
                     out.attribute("format", kFormat);
                     out.attribute("command", info.command);
                     out.attribute("device", textToJson(info.device));
                     out.attribute("driver", textToJson(info.driver));
                     out.attribute("pipeline", textToJson(info.pipeline));
                     out.attribute("variant", textToJson(info.variant));
                     out.attribute("flags", textToJson(info.flags));
                     out.attribute("versions", info.versions);
                     out.attribute("seed", info.seed);
                     out.attribute("planned_cases", info.plannedCases);
                     out.attribute("shard", info.shard);
                     out.attribute("shards", info.shardCount);
                     out.attribute("started_at", info.startedAt);
                     out.attribute("settings", std::move(settings));
                     out.attribute("baseline", textToJson(info.baseline));
                   }));
}

llvm::Expected<std::unique_ptr<Journal>> Journal::open(const std::string &path, Run &run) {
  auto contents = llvm::MemoryBuffer::getFile(path);
  if (!contents)
    return llvm::createFileError(path, contents.getError());
  std::unique_ptr<Journal> journal(
      new Journal(path, ::open(path.c_str(), O_WRONLY | O_CLOEXEC), run));
  journal->size = wholeLinesOf((*contents)->getBuffer()).size();
  if (journal->descriptor < 0 || ftruncate(journal->descriptor, journal->size) != 0)
    return journal->failure();
  return journal;
}

Journal::~Journal() {
  if (descriptor >= 0)
    close(descriptor);
}

llvm::Error Journal::failure() const {
  std::string why = llvm::sys::StrError();
  return llvm::createStringError("cannot write " + path + ": " + why);
}

llvm::Error Journal::append(const std::string &line) {
  // After a failure the next line lands on the torn one, whose rest still has no end.
  for (size_t written = 0; written < line.size();) {
    ssize_t count = llvm::sys::RetryAfterSignal(-1, pwrite, descriptor, line.data() + written,
                                                line.size() - written, size + written);
    if (count < 0)
      return failure();
    written += count;
  }
  size += line.size();
  return llvm::Error::success();
}

llvm::Error Journal::addCase(CaseResult result) {
  std::string line = lineOf([&](json::OStream &out) {
    auto unlessEmpty = [&](const char *key, llvm::StringRef text) {
      if (!text.empty())
        out.attribute(key, textToJson(text));
    };
    out.attribute("case", result.index);
    unlessEmpty("name", result.name);
    unlessEmpty("op", result.op);
    unlessEmpty("type", result.type);
    unlessEmpty("program", result.program == 0 ? "" : llvm::utohexstr(result.program, true));
    out.attribute("verdict", nameOf(result.verdict));
    out.attribute("status", nameOf(result.status));
    unlessEmpty("message", result.message);
    unlessEmpty("cause", result.cause);
    if (result.isSkipExpected)
      out.attribute("skip_expected", true);
    unlessEmpty("finding", result.finding);
    unlessEmpty("origin", result.origin);
    unlessEmpty("text", result.text);
    if (result.triageMilliseconds != 0)
      out.attribute("triage_ms", result.triageMilliseconds);
    auto [exact, interval, open] = result.comparisons;
    out.attribute("compared", json::Array{exact, interval, open});
    out.attribute("ms", result.milliseconds);
    out.attribute("at_ms", result.endedAtMilliseconds);
  });
  if (llvm::Error error = append(line))
    return error;
  return run.add(std::move(result));
}

llvm::Error Journal::addRecheck(const std::string &finding, Verdict verdict) {
  if (llvm::Error error = append(lineOf([&](json::OStream &out) {
        out.attribute("recheck", textToJson(finding));
        out.attribute("verdict", nameOf(verdict));
      })))
    return error;
  run.rechecks[finding] = verdict;
  return llvm::Error::success();
}

llvm::Error Journal::addRefiling(const std::string &from, const std::string &to, bool isExpected) {
  if (llvm::Error error = append(lineOf([&](json::OStream &out) {
        out.attribute("refile", textToJson(from));
        out.attribute("to", textToJson(to));
        out.attribute("known", isExpected);
      })))
    return error;
  run.refile(from, to, isExpected);
  return llvm::Error::success();
}

llvm::Error Journal::addExecuted(const std::map<std::string, uint64_t> &executed) {
  if (executed.empty())
    return llvm::Error::success();
  json::Object counts;
  for (const auto &[shape, count] : executed)
    counts[shape] = count;
  if (llvm::Error error =
          append(lineOf([&](json::OStream &out) { out.attribute("executed", std::move(counts)); })))
    return error;
  applyExecuted(run, executed);
  return llvm::Error::success();
}

llvm::Error Journal::addStop(uint64_t milliseconds, bool isComplete, const std::string &error,
                             bool isLost) {
  if (llvm::Error failed = append(lineOf([&](json::OStream &out) {
        out.attribute("complete", isComplete);
        out.attribute("at_ms", milliseconds);
        out.attribute("cases", run.tally.cases());
        if (!error.empty())
          out.attribute("error", textToJson(error));
        out.attribute("lost", isLost);
      })))
    return failed;
  run.stop(milliseconds, isComplete, std::nullopt, error);
  run.isLost = isLost;
  return llvm::Error::success();
}

llvm::Error Journal::sync() {
  return fdatasync(descriptor) == 0 || errno == EINVAL ? llvm::Error::success() : failure();
}

} // namespace vksmith::results
