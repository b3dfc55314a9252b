#include "conformance/report/Summary.h"

#include "conformance/check/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::report {
namespace {

namespace json = llvm::json;

/// For both HTML and XML, which has no way to hold most control characters.
std::string escaped(llvm::StringRef text) {
  std::string clean = json::isUTF8(text) ? text.str() : json::fixUTF8(text), result;
  llvm::erase_if(clean, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(clean, stream);
  return result;
}

std::string asJson(const Summary &summary) {
  json::Object verdicts, counts, known, whole = summary.run;
  for (auto [verdict, count] : summary.verdicts)
    verdicts[nameOf(verdict)] = count;
  for (const FindingSummary &finding : summary.findings)
    counts[finding.name] = finding.count;
  for (const FindingSummary &finding : summary.known)
    known[finding.name] = finding.count;
  whole["format"] = kFormat;
  whole["cases"] = summary.cases();
  whole["verdicts"] = std::move(verdicts);
  whole["compared"] = summary.comparisons;
  whole["findings"] = summary.findings.size();
  whole["finding_counts"] = std::move(counts);
  whole["known_counts"] = std::move(known);
  return llvm::formatv("{0:2}\n", json::Value(std::move(whole)));
}

std::string asJUnit(const Summary &summary) {
  std::string text =
      llvm::formatv("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                    "name=\"vksmith\" tests=\"{0}\" failures=\"{1}\" "
                    "skipped=\"{2}\">\n<testcase classname=\"vksmith\" "
                    "name=\"campaign\"><system-out>{3}</system-out></testcase>\n",
                    1 + summary.findings.size() + summary.known.size(), summary.findings.size(),
                    summary.known.size(), summary.describeVerdicts());
  for (auto [list, element] :
       {std::pair{&summary.findings, "failure"}, {&summary.known, "skipped"}})
    for (const FindingSummary &finding : *list)
      text += llvm::formatv(
          "<testcase classname=\"vksmith.{0}\" name=\"{1}\"><{2} message=\"{3}\"/></testcase>\n",
          nameOf(finding.verdict), escaped(finding.name), element, escaped(finding.headline));
  return text + "</testsuite>\n</testsuites>\n";
}

std::string asHtml(const Summary &summary) {
  std::string text =
      llvm::formatv("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>vksmith "
                    "results</title>\n<style>body{{font:15px sans-serif;"
                    "margin:2em}td,th{{text-align:left;padding:.2em 1em .2em "
                    "0;vertical-align:top}</style>\n<h1>{0} finding(s) in {1} cases</h1>\n"
                    "<p>{2}<br>{3}</p>\n<table>\n",
                    summary.findings.size(), summary.cases(), summary.describeVerdicts(),
                    summary.comparisons.describe());
  for (const char *fact : {"device", "driver", "pipeline", "versions"})
    text += llvm::formatv("<tr><th>{0}<td>{1}\n", fact,
                          escaped(summary.run.getString(fact).value_or("")));
  text += "</table>\n";
  if (!summary.findings.empty()) {
    text += "<h2>Findings</h2>\n<table>\n<tr><th>Finding<th>Verdict<th>Blame<th>Cases<th>What\n";
    for (const FindingSummary &finding : summary.findings)
      text += llvm::formatv(
          "<tr><td><a href=\"findings/{0}/REPORT.md\">{0}</a><td>{1}<td>{2}<td>{3}<td>{4}\n",
          escaped(finding.name), nameOf(finding.verdict), escaped(finding.blame), finding.count,
          escaped(finding.headline));
    text += "</table>\n";
  }
  return text + "</html>\n";
}

} // namespace

uint64_t Summary::cases() const {
  uint64_t total = 0;
  for (auto [verdict, count] : verdicts)
    total += count;
  return total;
}

std::string Summary::describeVerdicts() const {
  std::vector<std::string> parts;
  for (auto [verdict, count] : verdicts)
    parts.push_back(llvm::formatv("{0} {1}", count, nameOf(verdict)));
  return llvm::join(parts, ", ");
}

llvm::Error writeSummary(const Summary &summary, const llvm::Twine &folder) {
  for (auto [name, render] :
       {std::pair{"/summary.json", &asJson}, {"/junit.xml", &asJUnit}, {"/index.html", &asHtml}})
    if (llvm::Error error = check::writeFile(folder + name, render(summary)))
      return error;
  return llvm::Error::success();
}

} // namespace vksmith::report
