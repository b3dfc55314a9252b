#include "fuzz/campaign/TimeShares.h"

namespace vksmith::campaign {

size_t Yield::recentFindings() const {
  return llvm::count_if(foundAfter, [&](double at) { return at > seconds / 2; });
}

double Yield::secondsSinceLastFinding() const {
  return seconds - (foundAfter.empty() ? 0 : foundAfter.back());
}

bool Yield::hasRunDry() const {
  constexpr double kLeastSeconds = 60;
  return seconds >= kLeastSeconds && recentFindings() == 0;
}

std::vector<Yield> yieldsOf(const results::Results &results) {
  auto inSeconds = [](uint64_t milliseconds) { return static_cast<double>(milliseconds) / 1000; };
  std::vector<Yield> yields;
  yields.reserve(results.runs.size());
  for (const results::Run &run : results.runs)
    yields.push_back({inSeconds(run.busyMilliseconds)});
  for (const auto &[name, finding] : results.findings) {
    // One that could not be reduced or repeated is no sign that more time would pay.
    if (finding.isKnown || finding.isUnfinished() ||
        finding.facts.getBoolean("flaky").value_or(false))
      continue;
    const results::Run::Sighting *first = nullptr;
    Yield *finder = nullptr;
    for (auto [run, yield] : llvm::zip(results.runs, yields)) {
      auto seen = run.sightings.find(name);
      if (seen == run.sightings.end() ||
          (first && first->firstAtMilliseconds <= seen->second.firstAtMilliseconds))
        continue;
      first = &seen->second;
      finder = &yield;
    }
    if (first)
      finder->foundAfter.push_back(inSeconds(first->firstAfterBusyMilliseconds));
  }
  for (Yield &yield : yields)
    llvm::sort(yield.foundAfter);
  return yields;
}

size_t chooseSubject(llvm::ArrayRef<Yield> yields, llvm::ArrayRef<size_t> areaOf,
                     llvm::ArrayRef<size_t> open) {
  // Together, the areas' guaranteed shares come to this much of the time.
  constexpr double kGuaranteed = 0.4;
  struct Area {
    double seconds = 0, subjects = 0;
  };
  std::map<size_t, Area> areas;
  double total = 0;
  for (size_t subject : open) {
    areas[areaOf[subject]].seconds += yields[subject].seconds;
    ++areas[areaOf[subject]].subjects;
    total += yields[subject].seconds;
  }
  double leastSeconds = kGuaranteed * total / static_cast<double>(areas.size());
  auto rank = [&](size_t subject) {
    const Area &area = areas[areaOf[subject]];
    const Yield &yield = yields[subject];
    // Each area is credited with one finding that is still to come.
    double rate =
        (static_cast<double>(yield.recentFindings()) + 1 / area.subjects) / (yield.seconds / 2 + 1);
    return std::tuple(area.seconds <= leastSeconds, rate);
  };
  return *std::ranges::max_element(open, {}, rank);
}

} // namespace vksmith::campaign
