#include "conformance/reference/refinement/Recorder.h"

#include "conformance/reference/launch/Judge.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

namespace vksmith::reference {
namespace {

using namespace mlir;

/// Of buffers, and as many again of prints, so that two programs' observations fit in a worker.
constexpr uint64_t kMostKeptCells = 1 << 20;

/// The same in any context. A pass that changes more than this changes the layout too.
llvm::hash_code hashOf(Type type) {
  Type element = getElementTypeOrSelf(type);
  Type scalar = getElementTypeOrSelf(element);
  auto shaped = dyn_cast<ShapedType>(type);
  return llvm::hash_combine(scalar.getAbstractType().getName(), element == scalar,
                            scalar.isIntOrFloat() ? scalar.getIntOrFloatBitWidth() : 0,
                            shaped && shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>());
}

llvm::hash_code layoutOf(Operation *creator, const Buffer &buffer) {
  auto global = dyn_cast<memref::GlobalOp>(creator);
  Type type = global ? global.getType() : creator->getResult(0).getType();
  llvm::hash_code layout = llvm::hash_combine(hashOf(type), buffer.extent, buffer.unit);
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.getLayout().isIdentity()) {
    auto [strides, offset] = memref.getStridesAndOffset();
    layout = llvm::hash_combine(layout, ArrayRef(strides), offset);
  }
  return layout;
}

/// The kernel's argument types, and which buffers they are: by name, or in order of allocation.
uint64_t signatureOf(const Launch &launch, ArrayRef<std::string> identities) {
  llvm::hash_code signature = llvm::hash_combine_range(identities);
  for (Value operand : cast<gpu::LaunchFuncOp>(launch.op).getKernelOperands())
    signature = llvm::hash_combine(signature, hashOf(operand.getType()));
  return signature;
}

std::string identityOf(const World &world, const Buffer &buffer, ArrayRef<Buffer *> among) {
  if (auto global = dyn_cast<memref::GlobalOp>(world.opAt(buffer.createdBy)))
    return ("@" + global.getSymName()).str();
  return std::to_string(llvm::count_if(among, [&](const Buffer *other) {
    return other->id < buffer.id && !isa<memref::GlobalOp>(world.opAt(other->createdBy));
  }));
}

} // namespace

const Approximation *Recorder::approximationOf(std::string_view opName) const {
  auto found = options.approximations.find(opName);
  return found == options.approximations.end() ? nullptr : &found->second;
}

void Recorder::notePlace(Site site) {
  if (site && !seen.places.contains(site))
    seen.places[site] = describe(world.opAt(site));
}

Cell Recorder::keep(const Cell &cell) {
  if (cell.isUnusable())
    notePlace(cell.origin);
  if (cell.state != State::Ranged)
    return cell;
  seen.ranges.push_back(world.ranges.rangeOf(cell));
  return {cell.bits, static_cast<uint32_t>(seen.ranges.size() - 1), State::Ranged};
}

bool Recorder::makeRoom(uint64_t cells) {
  if (size + cells > kMostKeptCells)
    return false;
  size += cells;
  return true;
}

void Recorder::notePrinted(const Cell &cell, Scalar type, bool isSigned, Site site) {
  if (seen.values.size() == kMostKeptCells)
    stop(Outcome::Status::TooLarge, world.opAt(site),
         "passes the reference's limit of " + Twine(kMostKeptCells) + " printed values");
  notePlace(site);
  Cell kept = keep(cell);
  if (isSigned && !type.isFloat)
    kept.bits = signedOf(kept.bits, type.width);
  seen.values.push_back({kept, type, site, isSigned});
}

void Recorder::noteText(StringRef text) {
  seen.text += text.take_front(kMostKeptCells - seen.text.size());
}

SeenBuffer Recorder::copyOf(const Buffer &buffer, const std::vector<Site> &storedBy) {
  SeenBuffer copy;
  copy.layout = layoutOf(world.opAt(buffer.createdBy), buffer);
  copy.unit = buffer.unit;
  copy.format = floatFormatIn(world, buffer);
  copy.storedBy = storedBy;
  copy.cells.reserve(buffer.extent);
  for (const Cell &cell : buffer.cells.all)
    copy.cells.push_back(keep(cell));
  for (Site site : storedBy)
    notePlace(site);
  return copy;
}

void Recorder::noteGlobal(const Buffer &buffer, const std::vector<Site> &storedBy) {
  std::vector<Site> &known = globals[buffer.id];
  known.resize(storedBy.size());
  for (auto [last, site] : llvm::zip(known, storedBy))
    last = site ? site : last;
}

void Recorder::noteLaunch(const Launch &launch, ArrayRef<Buffer *> buffers,
                          ArrayRef<unsigned> firstArguments, const Expectation &expected) {
  if (seen.launches.size() == kMostKeptCells / 16 || !makeRoom(expected.prints.size()))
    stop(Outcome::Status::TooLarge, launch.op,
         "passes the reference's limit for the launches and prints that it compares");
  SeenLaunch &record = seen.launches.emplace_back();
  record.prints = expected.prints;
  record.printsAreOpen = expected.printsAreOpen;
  for (ExpectedPrint &print : record.prints) {
    notePlace(print.site);
    print.format = &*seen.formats.insert(*print.format).first;
  }
  auto outlined = dyn_cast<gpu::LaunchFuncOp>(launch.op);
  std::vector<std::string> identities;
  for (auto [buffer, argument, storedBy] : llvm::zip(buffers, firstArguments, expected.storedBy)) {
    identities.push_back(identityOf(world, *buffer, buffers));
    if (storedBy.empty())
      continue;
    if (identities.back().starts_with('@'))
      noteGlobal(*buffer, storedBy);
    if (!outlined || !makeRoom(buffer->extent))
      continue;
    SeenBuffer &copy = record.buffers.emplace_back(copyOf(*buffer, storedBy));
    copy.identity = identities.back();
    copy.name = "argument " + std::to_string(argument);
  }
  if (outlined) {
    record.kernel = outlined.getKernelName().str();
    record.signature = signatureOf(launch, identities);
  }
}

void Recorder::doubtFrom(Progress start) {
  const Progress known = seen.doubtfulFrom.value_or(start);
  seen.doubtfulFrom = {std::min(known.values, start.values), std::min(known.text, start.text),
                       std::min(known.launches, start.launches)};
}

Observations Recorder::finish() {
  for (const auto &[id, storedBy] : globals) {
    const Buffer &buffer = *world.find(id);
    if (!makeRoom(buffer.extent))
      continue;
    SeenBuffer &copy = seen.globals.emplace_back(copyOf(buffer, storedBy));
    copy.name = copy.identity = identityOf(world, buffer, {});
  }
  seen.madeOpenChoice = world.madeOpenChoice;
  if (world.overflowed)
    seen.excuse = describe(world.opAt(world.overflowed)) + " overflows";
  return std::move(seen);
}

} // namespace vksmith::reference
