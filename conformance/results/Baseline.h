// The failures that a driver is expected to have, as `name,Status` lines. See docs/results.md.
#pragma once

#include "conformance/results/Patterns.h"
#include "conformance/verdict/Verdict.h"

#include <map>

namespace vksmith::results {

class Baseline {
public:
  /// `file` is for messages.
  static llvm::Expected<Baseline> parse(llvm::StringRef text, llvm::StringRef file);

  struct Line {
    /// Empty for a blank line or a comment.
    std::string name;
    Status status = Status::Pass;
    /// From its #.
    std::string comment;
  };
  const std::vector<Line> &lines() const { return all; }

  /// Whether a case that it does not list as Skip has to run. That is so from format 2 on.
  bool listsSkips() const { return format >= 2; }
  bool hasEntries() const { return !lineByLowerName.empty(); }
  /// Moves it to the latest format.
  void startListingSkips();

  /// Pass, unless the case is listed. Names match in any letter case.
  Status expectationOf(llvm::StringRef name) const;

  /// A result that is not as listed.
  struct Surprise {
    std::string name;
    Status status;
    /// The comment for a new entry.
    std::string cause;
  };
  /// The text that would have made them no surprise. The comment above a run of entries stays for
  /// as long as one of them does.
  std::string textAfter(llvm::ArrayRef<Surprise> surprises) const;
  std::string text() const { return textAfter({}); }

private:
  unsigned format = 1;
  std::vector<Line> all;
  std::map<std::string, size_t> lineByLowerName;
};

struct Expectations {
  Baseline baseline;
  Patterns skips, flakes;

  Status judge(llvm::StringRef name, Verdict verdict) const;
};

} // namespace vksmith::results
