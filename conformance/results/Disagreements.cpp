#include "conformance/results/Results.h"

namespace vksmith::results {

std::vector<Disagreement> findDisagreements(const Results &results) {
  // A generated case is the same on two devices only if its text is.
  using Key = std::tuple<std::string, std::string, uint64_t>;
  std::map<Key, Disagreement> failed;
  for (const Run &run : results.runs) {
    std::string pipeline = run.info.pipeline + run.info.variant;
    for (const CaseResult &result : run.cases)
      if (isFailure(result.verdict))
        failed.try_emplace({pipeline, result.name, result.program},
                           Disagreement{result.nameIn(run.info), pipeline, {}});
  }
  if (failed.empty() || results.runs.size() < 2)
    return {};

  for (const Run &run : results.runs) {
    Key key(run.info.pipeline + run.info.variant, "", 0);
    auto note = [&](const std::string &name, uint64_t program, Verdict verdict) {
      std::get<1>(key) = name;
      std::get<2>(key) = program;
      if (auto found = failed.find(key); found != failed.end())
        found->second.verdictByDevice[run.info.device + ", " + run.info.driver] = verdict;
    };
    for (uint64_t program : run.passedPrograms)
      note("", program, Verdict::Pass);
    for (const CaseResult &result : run.cases)
      if (result.verdict == Verdict::Pass || isFailure(result.verdict))
        note(result.name, result.program, result.verdict);
  }

  std::vector<Disagreement> disagreements;
  for (auto &[key, candidate] : failed)
    if (!llvm::all_equal(llvm::make_second_range(candidate.verdictByDevice)))
      disagreements.push_back(std::move(candidate));
  return disagreements;
}

} // namespace vksmith::results
