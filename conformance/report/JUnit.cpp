// junit.xml: a test for each named case, and for each finding of a campaign.
#include "conformance/report/Views.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::report {

using namespace results;

namespace {

constexpr const char *kFailure = "failure", *kError = "error", *kSkipped = "skipped",
                     *kOutput = "system-out";

class TestSuite {
public:
  /// `element` is one of the above, or empty. The first line of `text` sums it up.
  void add(llvm::StringRef group, llvm::StringRef name, uint64_t milliseconds,
           llvm::StringRef element, llvm::StringRef text) {
    ++tests;
    ++counts[element];
    total += milliseconds;
    body += "<testcase classname=\"" + escapedForMarkup(group) + "\" name=\"" +
            escapedForMarkup(name) + "\" time=\"" + inSeconds(milliseconds) + "\"";
    if (element.empty()) {
      body += "/>\n";
      return;
    }
    std::string message = " message=\"" + escapedForMarkup(text.split('\n').first) + "\"";
    body += llvm::formatv("><{0}{1}>{2}</{0}></testcase>\n", element,
                          element == kOutput ? "" : message, escapedForMarkup(text));
  }

  std::string render(llvm::StringRef name) {
    return llvm::formatv("<testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" errors=\"{3}\" "
                         "skipped=\"{4}\" time=\"{5}\">\n",
                         escapedForMarkup(name), tests, counts[kFailure], counts[kError],
                         counts[kSkipped], inSeconds(total))
               .str() +
           body + "</testsuite>\n";
  }

private:
  static std::string inSeconds(uint64_t milliseconds) {
    return std::to_string(milliseconds / 1000) + "." +
           std::to_string(1000 + milliseconds % 1000).substr(1);
  }

  std::string body;
  std::map<llvm::StringRef, uint64_t> counts;
  uint64_t tests = 0, total = 0;
};

void addCase(TestSuite &suite, const std::string &group, const std::string &name,
             const CaseResult &result) {
  if (result.status == Status::Pass)
    return suite.add(group, name, result.milliseconds, "", "");
  const char *element = failsTheRun(result.status) ? kFailure
                        : isFlake(result.status)   ? kOutput
                                                   : kSkipped;
  std::string text = llvm::formatv(
      "{0} ({1}): {2}", nameOf(result.status), nameOf(result.verdict),
      result.status == Status::UnexpectedPass ? "the baseline expects it to fail" : result.message);
  if (!result.finding.empty())
    text += "\nfinding " + result.finding;
  suite.add(group, name, result.milliseconds, element, text);
}

void addRun(TestSuite &suite, const Run &run, const Results &results,
            std::set<std::string> &listedFindings) {
  // Some dashboards ignore a suite's name, and keep one of the tests that are alike in the rest.
  std::string group = run.info.place();
  if (!run.info.isSuite())
    suite.add(group, run.info.command + " " + run.info.describeShard(), run.milliseconds, kOutput,
              run.tally.describeVerdicts());
  for (const CaseResult &result : run.cases) {
    auto found = results.findings.find(result.finding);
    if (run.info.isSuite() || (found == results.findings.end() && result.status != Status::Skip &&
                               result.status != Status::Pass))
      addCase(suite, group, result.nameIn(run.info), result);
    else if (found != results.findings.end() && listedFindings.insert(result.finding).second)
      suite.add(group, result.finding, 0, found->second.isKnown ? kSkipped : kFailure,
                found->second.fact("headline") + "\n" + found->second.fact("message"));
  }
}

} // namespace

std::string escapedForMarkup(llvm::StringRef text) {
  std::string clean = llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text), result;
  llvm::erase_if(clean, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  for (const char *noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (size_t at = 0; (at = clean.find(noncharacter, at)) != std::string::npos;)
      clean.erase(at, 3);
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(clean, stream);
  return result;
}

std::string renderJUnit(const Results &results) {
  std::map<std::string, TestSuite> suites;
  std::map<std::string, std::set<std::string>> listedFindings;
  for (const Run &run : results.runs) {
    std::string name = "vksmith " + run.info.command + ": " + run.info.subject();
    addRun(suites[name], run, results, listedFindings[name]);
  }
  for (auto [index, problem] : llvm::enumerate(results.problems()))
    suites["vksmith"].add("vksmith", "problem " + std::to_string(index + 1), 0, kError, problem);
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (auto &[name, suite] : suites)
    text += suite.render(name);
  return text + "</testsuites>\n";
}

} // namespace vksmith::report
