#include "conformance/reference/launch/Dispatch.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>
#include <random>

namespace vksmith::reference {
namespace {

/// The lanes of each subgroup that hold threads.
struct Occupancy {
  unsigned count, first = 0, step = 1;
};

/// Fills subgroups in the given order, and starts a new one after each `row` invocations.
LaneMapping deal(const std::vector<Lane> &order, size_t row, Occupancy occupancy) {
  LaneMapping mapping;
  mapping.seats.resize(order.size());
  for (auto [index, lane] : llvm::enumerate(order)) {
    unsigned rank = index % row % occupancy.count;
    if (rank == 0)
      mapping.subgroups.emplace_back();
    unsigned position = occupancy.first + rank * occupancy.step;
    mapping.seats[lane] = {unsigned(mapping.subgroups.size() - 1), position};
    mapping.subgroups.back().resize(position, LaneMapping::kEmpty);
    mapping.subgroups.back().push_back(lane);
  }
  return mapping;
}

} // namespace

std::vector<LaneMapping> laneMappings(const Triple &block, const Promises &promises) {
  unsigned size = std::max(promises.subgroupSize, 1U);
  std::vector<Lane> order(block[0] * block[1] * block[2]);
  std::iota(order.begin(), order.end(), 0);
  std::vector<LaneMapping> mappings;
  auto addIfNew = [&](size_t row, Occupancy occupancy) {
    LaneMapping mapping = deal(order, row, occupancy);
    mapping.isSparse = occupancy.count < size;
    if (llvm::none_of(mappings,
                      [&](const LaneMapping &known) { return known.seats == mapping.seats; }))
      mappings.push_back(std::move(mapping));
  };
  addIfNew(order.size(), {size});
  // A pass cannot change the mapping, so it must keep the results under each, and one will do.
  if (promises.followsMlirAlone)
    return mappings;
  addIfNew(block[0], {size});
  std::reverse(order.begin(), order.end());
  addIfNew(order.size(), {size});
  // The standard fixes this engine's numbers, and llvm::shuffle's use of them is fixed too.
  std::minstd_rand random;
  for (int count = 0; count < 2; ++count) {
    llvm::shuffle(order.begin(), order.end(), random);
    addIfNew(order.size(), {size});
  }
  if (promises.fillsSubgroups || size == 1)
    return mappings;
  // A lone thread in the last lane gives the largest ids that there can be.
  for (Occupancy sparse :
       {Occupancy{size / 2}, Occupancy{size / 2, 1, 2}, Occupancy{1}, Occupancy{1, size - 1}})
    addIfNew(order.size(), sparse);
  return mappings;
}

} // namespace vksmith::reference
