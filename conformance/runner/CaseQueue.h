// Which case a job takes next, and for which subjects.
#pragma once

#include "conformance/results/Results.h"
#include "conformance/runner/Plan.h"

namespace vksmith::runner {

/// A lane is a group of subjects that get each case together. A plan with a schedule has one for
/// each subject, and any other has one for all.
class CaseQueue {
public:
  /// `results` has a run for each subject, and cases that it has are passed over.
  CaseQueue(const Plan &plan, const results::Results &results);

  struct Stay {
    size_t lane;
    double seconds;
  };
  /// Empty once every lane has ended. The job calls `leave` afterwards.
  std::optional<Stay> enter();
  void leave(size_t lane) { --jobsOn[lane]; }

  struct Ticket {
    uint64_t index = 0;
    /// Those that do not have the case yet.
    std::vector<size_t> subjects;
  };
  /// Empty if the lane has ended.
  std::optional<Ticket> take(size_t lane, bool isOutOfTime);

  /// The subject gets no more cases. The first reason stands.
  void drop(size_t subject, const std::string &why) { dropped.try_emplace(subject, why); }
  /// Empty unless it was dropped.
  std::string whyDropped(size_t subject) const;
  bool allAreDropped() const { return dropped.size() == plan.subjects.size(); }
  bool hasEnded(size_t subject) const { return lanes[plan.schedule ? subject : 0].hasEnded; }

private:
  struct Lane {
    std::vector<size_t> subjects;
    uint64_t nextIndex;
    bool hasEnded = false;
  };

  const Plan &plan;
  const results::Results &results;
  std::vector<Lane> lanes;
  std::vector<unsigned> jobsOn;
  std::map<size_t, std::string> dropped;
};

} // namespace vksmith::runner
