#include "conformance/reference/ops/Subgroups.h"

namespace vksmith::reference {

void diverges(SimtMachine &machine, Lane present, Lane absent) {
  machine.undefined(present,
                    "is divergent: " + machine.describeInvocation(machine.firstOfGroup + absent) +
                        " does not execute it with this thread",
                    Fault::Divergence);
}

void forEachSubgroup(Translator &t, std::function<void(const Subgroup &)> action, bool seesSize) {
  t.requireKernel();
  t.noteCompany(Company::Subgroup);
  t.noteOnce(t.translated.seesLaneMapping);
  if (seesSize)
    t.noteOnce(t.translated.seesSubgroupSize);
  t.emit([action = std::move(action)](SimtMachine &machine, Lanes lanes) {
    std::vector<bool> isActive(machine.laneCount);
    for (Lane lane : lanes)
      isActive[lane] = true;
    bool mayConverge = !machine.lanesAreOutOfStep && (lanes.size() == machine.laneCount ||
                                                      machine.rules.promises.subgroupsReconverge);
    for (const std::vector<Lane> &members : machine.mapping->subgroups) {
      Subgroup subgroup{.machine = machine, .members = members, .isConverged = mayConverge};
      for (auto [position, lane] : llvm::enumerate(members)) {
        if (lane == LaneMapping::kEmpty)
          continue;
        if (isActive[lane])
          subgroup.active.push_back(position);
        else
          subgroup.isConverged = false;
      }
      if (!subgroup.active.empty())
        action(subgroup);
    }
  });
}

} // namespace vksmith::reference
