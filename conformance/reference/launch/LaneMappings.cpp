#include "conformance/reference/launch/Dispatch.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>
#include <random>

namespace vksmith::reference {

/// Fills subgroups in the given order, and starts a new one after each `row` invocations.
static LaneMapping deal(const std::vector<Lane> &order, size_t row, unsigned subgroupSize) {
  LaneMapping mapping;
  mapping.seats.resize(order.size());
  for (auto [index, lane] : llvm::enumerate(order)) {
    if (index % row % subgroupSize == 0)
      mapping.subgroups.emplace_back();
    mapping.seats[lane] = {unsigned(mapping.subgroups.size() - 1),
                           unsigned(mapping.subgroups.back().size())};
    mapping.subgroups.back().push_back(lane);
  }
  return mapping;
}

std::vector<LaneMapping> laneMappings(const Triple &block, unsigned subgroupSize) {
  std::vector<Lane> order(block[0] * block[1] * block[2]);
  std::iota(order.begin(), order.end(), 0);
  std::vector<LaneMapping> mappings;
  auto addIfNew = [&](size_t row) {
    LaneMapping mapping = deal(order, row, std::max(subgroupSize, 1U));
    if (llvm::none_of(mappings,
                      [&](const LaneMapping &known) { return known.seats == mapping.seats; }))
      mappings.push_back(std::move(mapping));
  };
  addIfNew(order.size());
  addIfNew(block[0]);
  std::reverse(order.begin(), order.end());
  addIfNew(order.size());
  // The standard fixes this engine's numbers, and llvm::shuffle's use of them is fixed too.
  std::minstd_rand random;
  for (int count = 0; count < 2; ++count) {
    llvm::shuffle(order.begin(), order.end(), random);
    addIfNew(order.size());
  }
  return mappings;
}

} // namespace vksmith::reference
