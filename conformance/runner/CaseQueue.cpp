#include "conformance/runner/CaseQueue.h"

#include "llvm/Support/MathExtras.h"

namespace vksmith::runner {

CaseQueue::CaseQueue(const Plan &plan, const results::Results &results)
    : plan(plan), results(results) {
  for (auto [index, subject] : llvm::enumerate(plan.subjects)) {
    if (lanes.empty() || plan.schedule)
      lanes.push_back({{}, plan.shard - 1});
    lanes.back().subjects.push_back(index);
    if (subject.absent)
      drop(index, "it is no longer on this machine");
  }
  jobsOn.resize(lanes.size());
}

std::optional<CaseQueue::Stay> CaseQueue::enter() {
  std::vector<size_t> open;
  for (auto [index, lane] : llvm::enumerate(lanes))
    if (!lane.hasEnded)
      open.push_back(index);
  if (open.empty())
    return std::nullopt;
  auto [lane, seconds] = plan.schedule ? plan.schedule(results, open, jobsOn)
                                       : Turn{0, std::numeric_limits<double>::infinity()};
  ++jobsOn[lane];
  return Stay{lane, seconds};
}

std::optional<CaseQueue::Ticket> CaseQueue::take(size_t lane, bool isOutOfTime) {
  auto &[subjects, nextIndex, hasEnded] = lanes[lane];
  Ticket ticket;
  while (ticket.subjects.empty()) {
    hasEnded = true;
    for (size_t subject : subjects) {
      const results::Run &run = results.runs[subject];
      // A run that was killed lacks the cases that were under way, and is not whole without them.
      if (nextIndex >= plan.cases.value_or(UINT64_MAX) || dropped.contains(subject) ||
          (isOutOfTime && !run.hasLaterThan(nextIndex)))
        continue;
      hasEnded = false;
      if (!run.has(nextIndex))
        ticket.subjects.push_back(subject);
    }
    if (hasEnded)
      return std::nullopt;
    ticket.index = std::exchange(nextIndex, llvm::SaturatingAdd(nextIndex, plan.shardCount));
  }
  return ticket;
}

std::string CaseQueue::whyDropped(size_t subject) const {
  auto found = dropped.find(subject);
  return found == dropped.end() ? "" : found->second;
}

} // namespace vksmith::runner
