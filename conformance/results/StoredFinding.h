// A finding as a result folder holds it.
#pragma once

#include "conformance/verdict/Verdict.h"
#include "support/Json.h"

#include <map>
#include <set>

namespace vksmith::results {

/// The fact that has the key which release 0.1 would have given. Findings of 0.1 lack it.
inline constexpr const char *kFormerKey = "former_key";

/// The fact that has the index of its first case, and the place where that ran.
inline constexpr const char *kFirstCase = "first_case", *kFirstPlace = "first_seen_on";

struct StoredFinding {
  /// Of its folder.
  std::string name;
  std::string key;
  Verdict verdict = Verdict::Mismatch;
  uint64_t count = 0;
  std::set<std::string> triggers;
  /// As RunInfo::place.
  std::set<std::string> seenOn;
  /// The whole of finding.json. The fields above take precedence.
  llvm::json::Object facts;
  std::string reducedText;
  /// It does not fail the run, and lies in known/ rather than findings/.
  bool isKnown = false;
  /// The result folder that holds it.
  std::string resultFolder;

  std::string fact(llvm::StringRef field) const;
  /// Such a finding is left out of counts.
  bool restsOnConvention() const { return !fact("convention").empty(); }
  /// Its reduction ran out of time.
  bool isUnfinished() const { return facts.getBoolean("unfinished").value_or(false); }
  /// The devices on which it is no news. Empty stands for all, since a compiler's fault is the same
  /// on each.
  std::set<std::string> devices() const;
  /// Whether `earlier` is this finding, which release 0.1 may have named otherwise.
  bool continues(const StoredFinding &earlier) const {
    return name == earlier.name ||
           (earlier.fact(kFormerKey).empty() && earlier.key == fact(kFormerKey));
  }
  /// From the result folder.
  std::string relativePath() const { return (isKnown ? "known/" : "findings/") + name; }
  std::string path() const { return resultFolder + "/" + relativePath(); }
};

/// The text of a finding.json.
llvm::Expected<StoredFinding> parseFinding(llvm::StringRef text);
/// Rewrites finding.json alone.
llvm::Error updateFinding(const StoredFinding &finding);

llvm::Expected<StoredFinding> copyFinding(StoredFinding finding, const std::string &resultFolder,
                                          bool isKnown);
/// Those that are whole, known ones included, by name.
llvm::Expected<std::map<std::string, StoredFinding>> readFindings(const std::string &resultFolder);

} // namespace vksmith::results
