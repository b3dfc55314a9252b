#include "conformance/reference/machine/World.h"

#include "support/Debug.h"

#include "mlir/IR/Operation.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {

static std::string locationOf(mlir::Operation *op) {
  auto location = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
  if (!location)
    return "<unknown>";
  return llvm::formatv("{0}:{1}:{2}", location.getFilename().getValue(), location.getLine(),
                       location.getColumn());
}

std::string describe(mlir::Operation *op) {
  if (!op)
    return "an unknown op";
  return llvm::formatv("'{0}' at {1}", op->getName().getStringRef(), locationOf(op));
}

void stop(Outcome::Status status, mlir::Operation *op, const llvm::Twine &what, Fault fault) {
  throw Stop{status, (locationOf(op) + ": '" + op->getName().getStringRef() + "' " + what).str(),
             op, fault};
}

World::World(const World &base, uint32_t firstOwnId)
    : options(base.options), stepsLeft(base.stepsLeft), ranges(&base.ranges),
      buffers(base.buffers.begin(), base.buffers.begin() + firstOwnId), cellsInUse(base.cellsInUse),
      sites(base.sites) {}

Site World::siteOf(mlir::Operation *op) {
  auto [entry, isNew] = siteOfOp.try_emplace(op, sites.size());
  if (isNew)
    sites.push_back(op);
  return entry->second;
}

Buffer &World::allocate(Space space, uint64_t extent, unsigned unit, Site site, unsigned copies) {
  uint64_t count = llvm::SaturatingMultiply<uint64_t>(extent, copies);
  // A slot takes as much room as a cell, and stays after its buffer is released.
  if (llvm::SaturatingAdd<uint64_t>(count, cellsInUse + buffers.size()) > mostCells)
    stop(Outcome::Status::TooLarge, opAt(site),
         "passes the reference's limit of " + llvm::Twine(mostCells) + " allocated elements");
  auto buffer = std::make_shared<Buffer>(ranges);
  buffer->extent = extent;
  buffer->unit = unit;
  buffer->id = nextBufferId();
  buffer->createdBy = site;
  buffer->space = space;
  buffer->cells.all.assign(count, buffer->uninitialised());
  cellsInUse += count;
  buffers.push_back({std::move(buffer)});
  return *buffers.back().live;
}

void World::requireRoom(uint64_t bytes, Site site) const {
  if (bytes + cellsInUse * sizeof(Cell) > kMostBytes)
    stop(Outcome::Status::TooLarge, opAt(site),
         "passes the reference's limit of " + llvm::Twine(kMostBytes >> 30) +
             " GiB for buffers and their shadow memory");
}

void World::release(uint32_t id, Site site) {
  VKSMITH_ASSERT(find(id), "a buffer is released once");
  cellsInUse -= buffers[id].live->cells.all.size();
  buffers[id] = {nullptr, site};
}

void World::releaseFrom(uint32_t firstId) {
  for (uint32_t id = firstId; id < buffers.size(); ++id)
    if (find(id))
      release(id, 0);
  buffers.resize(firstId);
}

} // namespace vksmith::reference
