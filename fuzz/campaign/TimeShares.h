// Where a hunt's time goes: to whatever has lately given new findings.
#pragma once

#include "conformance/results/Results.h"

namespace vksmith::campaign {

/// What one subject has given. All times are its own, summed over the jobs that worked on it.
struct Yield {
  double seconds = 0;
  /// When it was the first to meet each new finding, in rising order.
  std::vector<double> foundAfter = {};

  /// Those of the later half of its time.
  size_t recentFindings() const;
  double secondsSinceLastFinding() const;
  /// It has had time enough, and the later half of that gave nothing.
  bool hasRunDry() const;
};

/// One for each run.
std::vector<Yield> yieldsOf(const results::Results &results);

/// The one of `open` that is likeliest to give a new finding next. An area that has had very little
/// of the time goes first, so that a rare fault in it is still found.
size_t chooseSubject(llvm::ArrayRef<Yield> yields, llvm::ArrayRef<size_t> areaOf,
                     llvm::ArrayRef<size_t> open);

} // namespace vksmith::campaign
