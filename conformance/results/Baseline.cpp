#include "conformance/results/Baseline.h"

#include "support/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::results {
namespace {

using Line = Baseline::Line;

constexpr unsigned kLatestFormat = 2;

/// From a comment such as "# Format: 2".
std::optional<unsigned> formatIn(llvm::StringRef comment) {
  llvm::StringRef text = comment.drop_while([](char c) { return c == '#'; }).trim(", \t\"");
  unsigned number = 0;
  if (text.consume_front_insensitive("format:") && llvm::to_integer(text.trim(), number, 10))
    return number;
  return std::nullopt;
}

llvm::StringRef unquoted(llvm::StringRef field) { return field.trim(" \t\v\f\""); }

/// With those that only deqp-runner writes.
std::optional<Status> listedStatus(llvm::StringRef word) {
  if (word.consume_front_insensitive("UnexpectedImprovement(") && !word.consume_back(")"))
    return std::nullopt;
  if (word.equals_insensitive("Warn") || word.equals_insensitive("Missing"))
    return Status::Pass;
  return statusNamed(word);
}

llvm::Expected<Line> parseLine(llvm::StringRef text) {
  llvm::StringRef entry = withoutComment(text);
  Line line{.name = "", .comment = text.drop_front(entry.size()).ltrim().str()};
  // A spreadsheet pads empty rows with commas, and quotes a comment that has one.
  if (entry.trim(", \t").empty())
    return line;
  if (unquoted(entry).starts_with("#"))
    return Line{.name = "", .comment = text.trim(", \t\v\f\"").str()};
  // A third field is deqp-runner's duration.
  auto [first, rest] = entry.split(',');
  llvm::StringRef name = unquoted(first), word = unquoted(rest.split(',').first);
  if (name.empty() || word.empty() || name.find_first_of(" \t\v\f") != llvm::StringRef::npos)
    return llvm::createStringError("expected name,Status and found '" + entry + "'");
  if (name.equals_insensitive("name") && word.equals_insensitive("status"))
    return line;
  std::optional<Status> status = listedStatus(word);
  if (!status)
    return llvm::createStringError("'" + word + "' is no status; use Fail, Crash or Timeout");
  line.name = name;
  line.status = *status;
  return line;
}

std::string textOf(const Line &line) {
  if (line.name.empty())
    return line.comment + "\n";
  return line.name + "," + nameOf(line.status) + (line.comment.empty() ? "" : " ") + line.comment +
         "\n";
}

} // namespace

llvm::Expected<Baseline> Baseline::parse(llvm::StringRef text, llvm::StringRef file) {
  Baseline baseline;
  for (auto [index, written] : llvm::enumerate(linesOf(text))) {
    Line &line = baseline.all.emplace_back();
    if (llvm::Error error = parseLine(written).moveInto(line))
      return errorAt(file, index + 1, llvm::toString(std::move(error)));
    if (line.name.empty()) {
      baseline.format = formatIn(line.comment).value_or(baseline.format);
      if (baseline.format > kLatestFormat)
        return errorAt(file, index + 1,
                       "it has format " + llvm::Twine(baseline.format) +
                           ", which needs a newer vksmith");
      continue;
    }
    size_t first =
        baseline.lineByLowerName.emplace(llvm::StringRef(line.name).lower(), index).first->second;
    if (Status earlier = baseline.all[first].status; earlier != line.status)
      return errorAt(file, index + 1,
                     line.name + " is already listed as " + nameOf(earlier) + ", on line " +
                         std::to_string(first + 1));
  }
  return baseline;
}

void Baseline::startListingSkips() {
  if (listsSkips())
    return;
  for (Line &line : all)
    if (line.name.empty() && formatIn(line.comment))
      line.comment.clear();
  *this = llvm::cantFail(parse("# Format: " + std::to_string(kLatestFormat) + "\n\n" + text(), ""));
}

Status Baseline::expectationOf(llvm::StringRef name) const {
  auto found = lineByLowerName.find(name.lower());
  return found == lineByLowerName.end() ? Status::Pass : all[found->second].status;
}

std::string Baseline::textAfter(llvm::ArrayRef<Surprise> surprises) const {
  std::map<std::string, Status> changed;
  std::map<std::string, std::string> newEntriesByCause;
  for (const Surprise &surprise : surprises) {
    std::string key = llvm::StringRef(surprise.name).lower();
    Status entry = surprise.status == Status::UnexpectedSkip ? Status::Skip : surprise.status;
    if (changed.emplace(key, entry).second && !lineByLowerName.contains(key))
      newEntriesByCause[llvm::join(linesOf(surprise.cause), " ")] +=
          textOf({surprise.name, entry, ""});
  }

  std::string text;
  auto endParagraph = [&] {
    if (!text.empty() && !text.ends_with("\n\n"))
      text += '\n';
  };
  for (auto line = all.begin(); line != all.end();) {
    if (line->name.empty() && line->comment.empty()) {
      endParagraph();
      ++line;
      continue;
    }
    std::string comments, entries;
    for (; line != all.end() && line->name.empty() && !line->comment.empty(); ++line)
      (formatIn(line->comment) ? text : comments) += textOf(*line);
    bool hadEntries = line != all.end() && !line->name.empty();
    for (; line != all.end() && !line->name.empty(); ++line) {
      auto change = changed.find(llvm::StringRef(line->name).lower());
      if (change == changed.end())
        entries += textOf(*line);
      else if (change->second != Status::UnexpectedPass && change->second != Status::Pass)
        entries += textOf({line->name, change->second, line->comment});
    }
    if (!hadEntries || !entries.empty())
      text += comments + entries;
  }
  for (const auto &[cause, entries] : newEntriesByCause) {
    endParagraph();
    text.append("# ").append(cause).append("\n").append(entries);
  }
  if (text.ends_with("\n\n"))
    text.pop_back();
  return text;
}

Status Expectations::judge(llvm::StringRef name, Verdict verdict) const {
  Status actual = statusOf(verdict), expected = baseline.expectationOf(name);
  bool shouldFail = expected == Status::ExpectedFail || expected >= Status::Fail;
  if (actual == Status::Skip && baseline.listsSkips() && expected != Status::Skip)
    return Status::UnexpectedSkip;
  if (actual == Status::Skip || (actual == Status::Pass && !shouldFail))
    return actual;
  if (actual != Status::Pass && (actual == expected || expected == Status::ExpectedFail))
    return Status::ExpectedFail;
  if (isFlake(expected) || flakes.match(name))
    return Status::KnownFlake;
  return actual == Status::Pass ? Status::UnexpectedPass : actual;
}

} // namespace vksmith::results
