// What a result folder says about a run as a whole: summary.json, junit.xml and index.html.
#pragma once

#include "conformance/check/Verdict.h"

namespace vksmith::report {

/// Of summary.json and finding.json. See docs/fuzzing.md.
inline constexpr int kFormat = 1;

struct FindingSummary {
  std::string name;
  check::Verdict verdict = check::Verdict::Mismatch;
  std::string blame, headline;
  uint64_t count = 0;
};

struct Summary {
  /// Facts about the run, such as its seed and its device.
  llvm::json::Object run;
  std::map<check::Verdict, uint64_t> verdicts;
  check::Comparisons comparisons;
  /// Those found anew, and those passed in as known that were met again.
  std::vector<FindingSummary> findings, known;

  uint64_t cases() const;
  /// "120 pass, 3 mismatch".
  std::string describeVerdicts() const;
};

llvm::Error writeSummary(const Summary &summary, const llvm::Twine &folder);

} // namespace vksmith::report
