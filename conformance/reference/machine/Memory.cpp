#include "conformance/reference/machine/Memory.h"

#include "conformance/reference/machine/Claims.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {

constexpr const char *kInAddress = "in an address";

Regs MemRef::flatten() const {
  Regs all = {buffer, baseByte, offset};
  all.append(sizes);
  all.append(strides);
  if (rank)
    all.push_back(*rank);
  return all;
}

uint64_t extentOf(uint64_t offset, llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> strides) {
  if (llvm::is_contained(sizes, 0))
    return 0;
  uint64_t extent = llvm::SaturatingAdd<uint64_t>(offset, 1);
  for (auto [size, stride] : llvm::zip(sizes, strides))
    extent = llvm::SaturatingMultiplyAdd<uint64_t>(size - 1, stride, extent);
  return extent;
}

View::View(SimtMachine &machine, const MemRef &memref, Lane lane, Agent agent)
    : machine(machine), element(memref.element) {
  auto field = [&](Reg reg) {
    const Cell &cell = machine.usable(machine.at(reg, lane), lane, kInAddress);
    layoutIsOpen |= cell.isOpen();
    return signedOf(cell.bits, machine.indexWidth());
  };
  int64_t id = field(memref.buffer);
  bufferIsOpen = layoutIsOpen;
  buffer = machine.world.find(id);
  if (!buffer)
    reportEnded(machine.world.releasedBy(id), lane);
  checkLife(lane);
  if (machine.isHost() && agent == Agent::TranslatedFunction && buffer->space == Space::Device)
    machine.undefined(lane,
                      "accesses device memory from the host; it comes from " +
                          describe(machine.world.opAt(buffer->createdBy)),
                      Fault::Undocumented);
  baseByte = field(memref.baseByte);
  offset = field(memref.offset);
  size_t rank = memref.rank ? field(*memref.rank) : memref.sizes.size();
  for (size_t dimension = 0; dimension < rank; ++dimension) {
    sizes.push_back(field(memref.sizes[dimension]));
    strides.push_back(field(memref.strides[dimension]));
  }
  unsigned shift = llvm::countr_zero(buffer->unit);
  span = element.bytes() >> shift;
  firstCell = baseByte >> shift;
}

void View::reportEnded(Site end, Lane lane) const {
  machine.undefined(lane, "uses memory after it was freed by " + describe(machine.world.opAt(end)));
}

bool View::isSameAs(const View &other) const {
  if (buffer != other.buffer || layoutIsOpen || other.layoutIsOpen || sizes != other.sizes ||
      firstCell + offset * span != other.firstCell + other.offset * span)
    return false;
  for (auto [size, stride, otherStride] : llvm::zip(sizes, strides, other.strides))
    if (size > 1 && stride != otherStride)
      return false;
  return true;
}

void View::touch(Place place, Lane lane, Touch touch) const {
  if (machine.watchesOrder())
    for (uint64_t cell = place.cell; cell < place.cell + span; ++cell)
      machine.touch(*buffer, cell, lane, touch);
}

[[noreturn]] static void reportIndex(const View &view, Lane lane, int64_t index, size_t dimension) {
  view.machine.undefined(
      lane,
      llvm::formatv("is out of bounds: index {0} in dimension {1}, whose size is {2}", index,
                    dimension, view.sizes[dimension]),
      Fault::OutOfBounds);
}

[[noreturn]] static void reportCell(const View &view, Lane lane, int64_t cell) {
  view.machine.undefined(lane,
                         llvm::formatv("is out of bounds: element {0} of the {1} allocated by {2}",
                                       cell, view.buffer->extent,
                                       describe(view.machine.world.opAt(view.buffer->createdBy))),
                         Fault::OutOfBounds);
}

View::Place View::placeOf(uint64_t element, Lane lane) const {
  uint64_t cell = firstCell + element * span;
  if (cell >= buffer->extent || cell + span > buffer->extent)
    reportCell(*this, lane, cell);
  return {buffer->space == Space::Private ? lane * buffer->extent + cell : cell, layoutIsOpen};
}

View::Place View::locate(llvm::ArrayRef<Reg> indices, Lane lane) const {
  uint64_t element = offset;
  bool isOpen = false;
  for (size_t dimension = 0; dimension < indices.size(); ++dimension) {
    const Cell &cell = machine.at(indices[dimension], lane);
    if (cell.state != State::Exact)
      isOpen = machine.usable(cell, lane, kInAddress).isOpen();
    int64_t index = signedOf(cell.bits, machine.indexWidth());
    if (index < 0 || index >= sizes[dimension])
      reportIndex(*this, lane, index, dimension);
    element += uint64_t(index) * strides[dimension];
  }
  Place place = placeOf(element, lane);
  return {place.cell, place.isOpen || isOpen};
}

void View::forEach(Lane lane, llvm::function_ref<void(Place)> visit) const {
  uint64_t count = 1;
  for (int64_t size : sizes)
    count = llvm::SaturatingMultiply<uint64_t>(count, std::max<int64_t>(size, 0));
  if (count > machine.world.mostCells)
    machine.unsupported("passes the reference's limit of " + llvm::Twine(machine.world.mostCells) +
                        " elements");
  machine.spend(count);
  llvm::SmallVector<int64_t, 4> position(sizes.size());
  for (uint64_t element = offset; count > 0; --count) {
    visit(placeOf(element, lane));
    for (size_t dimension = sizes.size(); dimension-- > 0;) {
      element += strides[dimension];
      if (++position[dimension] < sizes[dimension])
        break;
      element -= uint64_t(strides[dimension]) * sizes[dimension];
      position[dimension] = 0;
    }
  }
}

uint64_t View::keyOf(const Access &read, uint64_t cell) const {
  return llvm::hash_combine(machine.world.outcome.launches, read.site, read.invocation, read.epoch,
                            buffer->id, cell);
}

bool View::hasRaced(Place place, Lane lane) const {
  return llvm::any_of(llvm::seq(place.cell, place.cell + span), [&](uint64_t cell) {
    return machine.world.racingReads->contains(keyOf(machine.now(lane).access, cell));
  });
}

void View::reportRace(const Access &earlier, Touch earlierTouch, uint64_t cell, Lane lane,
                      Touch touch, const char *more) const {
  const World &world = machine.world;
  if (world.racingReads && (touch == Touch::Read || earlierTouch == Touch::Read)) {
    world.racingReads->insert(
        keyOf(touch == Touch::Read ? machine.now(lane).access : earlier, cell));
    return;
  }
  machine.undefined(
      lane,
      llvm::formatv("has a data race: it {0} element {1} of the memory from {2}, which {3} "
                    "in {4} {5}{6}",
                    verbOf(touch), cell, describe(world.opAt(buffer->createdBy)),
                    describe(world.opAt(earlier.site)),
                    machine.describeInvocation(earlier.invocation), verbOf(earlierTouch), more),
      Fault::Race);
}

void View::checkAgainstAtomics(uint64_t cell, Lane lane, Touch touch) const {
  auto found = buffer->atomics.find(cell);
  if (found != buffer->atomics.end())
    checkRace(found->second.accesses.findUnordered(machine.now(lane)), Touch::Update, cell, lane,
              touch);
}

void View::checkAgainstEqualWrites(uint64_t cell, Lane lane, Touch touch) const {
  if (auto found = buffer->equalWrites.find(cell); found != buffer->equalWrites.end())
    checkRace(found->second.findUnordered(machine.now(lane)), Touch::Write, cell, lane, touch);
}

void View::claim(Place place) const {
  if (!buffer->claimedBy.empty())
    for (uint64_t cell = place.cell; cell < place.cell + span; ++cell)
      machine.world.claims->claim(*buffer, cell);
}

bool View::repeatsUnorderedStore(Place place, Lane lane, const Cell &value) const {
  Moment now = machine.now(lane);
  bool isUnordered = false;
  for (uint64_t cell = place.cell; cell < place.cell + span; ++cell) {
    auto others = buffer->equalWrites.find(cell);
    isUnordered |= now.isUnorderedWith(buffer->shadows[cell].write) ||
                   (others != buffer->equalWrites.end() && others->second.findUnordered(now));
  }
  if (!isUnordered)
    return false;
  Cell old = peek(place);
  return old.bits == value.bits && !worstOf(old, value).isUnusable();
}

void View::writeEqual(Place place, Lane lane, const Cell &value) const {
  if (!buffer->claimedBy.empty())
    throw MustRunInTurn();
  Moment now = machine.now(lane);
  for (uint64_t cell = place.cell; cell < place.cell + span; ++cell) {
    checkRace(buffer->shadows[cell].reads.findUnordered(now), Touch::Read, cell, lane,
              Touch::Write);
    checkAgainstAtomics(cell, lane, Touch::Write);
    buffer->equalWrites[cell].record(now);
  }
  poke(place, lane, machine.world.ranges.hull(value, peek(place), element));
}

void View::checkAgainstPlainAccesses(Place place, Lane lane, Touch touch) const {
  Moment now = machine.now(lane);
  for (uint64_t cell = place.cell; cell < place.cell + span; ++cell) {
    const Shadow &shadow = buffer->shadows[cell];
    if (now.isUnorderedWith(shadow.write))
      reportRace(shadow.write, Touch::Write, cell, lane, touch);
    checkRace(shadow.reads.findUnordered(now), Touch::Read, cell, lane, touch);
    if (!buffer->equalWrites.empty())
      checkAgainstEqualWrites(cell, lane, touch);
  }
}

void View::noteRead(Place place, Lane lane) const {
  Moment now = machine.now(lane);
  for (uint64_t cell = place.cell; cell < place.cell + span; ++cell) {
    Shadow &shadow = buffer->shadows[cell];
    if (now.isUnorderedWith(shadow.write))
      reportRace(shadow.write, Touch::Write, cell, lane, Touch::Read);
    if (!buffer->atomics.empty())
      checkAgainstAtomics(cell, lane, Touch::Read);
    if (!buffer->equalWrites.empty())
      checkAgainstEqualWrites(cell, lane, Touch::Read);
    shadow.reads.record(now);
  }
}

Cell View::assemble(uint64_t first) const {
  const Ranges &ranges = machine.world.ranges;
  llvm::ArrayRef<Cell> parts(&buffer->cells[first], span);
  uint64_t bits = 0;
  Cell worst;
  bool isOneRange = element.isFloat;
  for (auto [index, part] : llvm::enumerate(parts)) {
    bits |= part.bits << (8 * index);
    isOneRange &= part.state == State::Ranged && part.origin == parts[0].origin;
    worst = worstOf(worst, part.state == State::Ranged
                               ? cellOf(floats::toBits(ranges.rangeOf(part)), machine.site)
                               : part);
  }
  if (isOneRange && ranges.rangeOf(parts[0]).bits == bits &&
      ranges.rangeOf(parts[0]).format == element.format)
    return parts[0].withBits(bits);
  return worst.withBits(bits);
}

[[noreturn]] static void refuseWideIndex(const SimtMachine &machine, int64_t index) {
  throw Stop{Outcome::Status::Unsupported,
             llvm::formatv("{0} reads the index {1}, which does not fit the device's 32-bit index",
                           describe(machine.world.opAt(machine.site)), index)};
}

Cell View::peek(Place place) const {
  Cell value = buffer->cells[place.cell];
  if (span > 1 || (value.state == State::Ranged && !element.isFloat))
    value = assemble(place.cell);
  if (element.isIndex && value.state == State::Exact && !buffer->openedBy &&
      signedOf(value.bits, element.width) != static_cast<int64_t>(value.bits))
    refuseWideIndex(machine, value.bits);
  value.bits &= maskOf(element.width);
  // What the witness has not written stays uninitialised: the witness is a legal execution.
  return place.isOpen || buffer->openedBy ? value.opened() : value;
}

Cell View::read(Place place, Lane lane) const {
  touch(place, lane, Touch::Read);
  if (buffer->shadows.empty())
    return peek(place);
  claim(place);
  noteRead(place, lane);
  if (machine.world.racingReads && hasRaced(place, lane))
    return {0, machine.site, State::Poison};
  return peek(place);
}

Cell View::readToCopy(Place place, Lane lane) const {
  Cell value = read(place, lane);
  bool isWhole = span == 1 && element.width == 8 && !place.isOpen && !buffer->openedBy;
  return isWhole ? buffer->cells[place.cell] : value;
}

void View::open(Lane lane) const {
  if (bufferIsOpen)
    machine.openEveryBuffer(lane);
  else
    machine.open(*buffer, lane);
}

void View::poke(Place place, Lane lane, const Cell &value) const {
  if (buffer->isConstant)
    machine.undefined(lane,
                      "writes to the constant " + describe(machine.world.opAt(buffer->createdBy)));
  uint64_t bits = element.isIndex ? signedOf(value.bits, element.width) : value.bits;
  if (span == 1)
    buffer->cells[place.cell] = value.withBits(bits);
  else
    for (unsigned index = 0; index < span; ++index)
      buffer->cells[place.cell + index] = value.withBits(bits >> (8 * index) & 0xFF);
  if (place.isOpen)
    open(lane);
}

void View::write(Place place, Lane lane, const Cell &value) const {
  if (machine.world.racingReads && value.state == State::Exact)
    if (Cell old = peek(place); old.state == State::Exact && old.bits == value.bits)
      return;
  touch(place, lane, Touch::Write);
  if (!buffer->shadows.empty()) {
    claim(place);
    if (repeatsUnorderedStore(place, lane, value)) {
      if (machine.world.options.assumptions.allowsEqualWrites)
        return writeEqual(place, lane, value);
      if (const Access &earlier = buffer->shadows[place.cell].write;
          machine.now(lane).isUnorderedWith(earlier))
        reportRace(earlier, Touch::Write, place.cell, lane, Touch::Write,
                   ". Both store the same value, which --allow-equal-writes permits");
    }
    checkAgainstPlainAccesses(place, lane, Touch::Write);
    for (uint64_t cell = place.cell; cell < place.cell + span; ++cell) {
      if (!buffer->atomics.empty())
        checkAgainstAtomics(cell, lane, Touch::Write);
      buffer->shadows[cell].write = machine.now(lane).access;
    }
  }
  poke(place, lane, value);
}

static Cell enabledCell(SimtMachine &machine, const ElementAccess &access, Lane lane) {
  if (!access.enabled)
    return {1};
  return machine.usable(machine.at(*access.enabled, lane), lane, "in a mask or an address");
}

/// An allocation is taken to be as aligned as any access wants it.
static View::Place locateAligned(const View &view, const ElementAccess &access, Lane lane) {
  View::Place place = view.locate(access.indices, lane);
  if (access.alignment > 1 &&
      place.cell % view.buffer->extent * view.buffer->unit % access.alignment != 0)
    view.machine.undefined(lane, "accesses an address that is not aligned to " +
                                     llvm::Twine(access.alignment) + " bytes");
  return place;
}

/// Loads for as many of the first lanes as need only a check of bounds, and gives the other lanes.
template <size_t Rank, bool IsWatched>
static Lanes loadPlainly(const View &view, Lanes lanes, llvm::ArrayRef<Reg> indices,
                         Cell *results) {
  Buffer &buffer = *view.buffer;
  if (IsWatched && (!buffer.atomics.empty() || !buffer.equalWrites.empty() ||
                    !buffer.claimedBy.empty() || view.machine.world.racingReads))
    return lanes;
  if (view.span != 1 || buffer.openedBy || !buffer.endedBy.empty() || view.machine.watchesOrder() ||
      buffer.space == Space::Private || view.element.isIndex ||
      view.locate(indices, lanes.front()).isOpen)
    return lanes;
  // Copies, which no store to `results` makes the compiler read again.
  struct Dimension {
    const Cell *indices;
    uint64_t size, stride;
  };
  std::array<Dimension, Rank> dimensions;
  for (size_t i = 0; i < Rank; ++i)
    dimensions[i] = {view.machine.row(indices[i]), uint64_t(view.sizes[i]),
                     uint64_t(view.strides[i])};
  const Cell *cells = buffer.cells.all.data();
  uint64_t start = (view.baseByte >> llvm::countr_zero(buffer.unit)) + view.offset;
  uint64_t extent = buffer.extent, mask = maskOf(view.element.width);
  State worstPlain = view.element.isFloat ? State::Ranged : State::Exact;

  // Nearly always the lanes are the first ones, and no index in range can leave the allocation.
  if (!IsWatched && lanes.back() + 1U == lanes.size() &&
      llvm::all_of(view.strides, [](int64_t stride) { return stride >= 0; }) &&
      extentOf(start, view.sizes, view.strides) <= extent) {
    uint8_t indexStates = 0, valueStates = 0;
    uint64_t allBits = 0;
#pragma clang loop unroll_count(4)
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      const Cell *cell = cells + start;
      for (const auto &[row, size, stride] : dimensions) {
        if (row[lane].bits >= size)
          return lanes;
        indexStates |= static_cast<uint8_t>(row[lane].state);
        cell += row[lane].bits * stride;
      }
      valueStates |= static_cast<uint8_t>(cell->state);
      results[lane] = *cell;
      allBits |= cell->bits;
    }
    if (indexStates == 0 && valueStates <= static_cast<uint8_t>(worstPlain) && allBits <= mask)
      return {};
  }

  Shadow *shadows = buffer.shadows.data();
  const Moment first = view.machine.now(0);
  for (; !lanes.empty(); lanes = lanes.drop_front()) {
    Lane lane = lanes.front();
    uint64_t cell = start;
    for (const Dimension &dimension : dimensions) {
      const Cell &index = dimension.indices[lane];
      if (index.state != State::Exact || index.bits >= dimension.size)
        return lanes;
      cell += index.bits * dimension.stride;
    }
    if (cell >= extent || cells[cell].state > worstPlain)
      return lanes;
    if constexpr (IsWatched) {
      Moment now = first;
      now.access.invocation += lane;
      if (now.isUnorderedWith(shadows[cell].write))
        return lanes;
      shadows[cell].reads.record(now);
    }
    results[lane] = cells[cell];
    results[lane].bits &= mask;
  }
  return lanes;
}

[[gnu::flatten]] void load(SimtMachine &machine, Lanes lanes, const ElementAccess &access,
                           Reg result, Reg otherwise) {
  Views views(machine, access.memref);
  Cell *results = machine.row(result);
  constexpr decltype(&loadPlainly<1, false>) kByRank[][2] = {
      {loadPlainly<1, false>, loadPlainly<1, true>},
      {loadPlainly<2, false>, loadPlainly<2, true>},
      {loadPlainly<3, false>, loadPlainly<3, true>}};
  if (size_t rank = access.indices.size(); lanes.size() > 1 && access.memref.isUniform &&
                                           !access.enabled && access.alignment == 1 &&
                                           rank - 1 < std::size(kByRank)) {
    const View &view = views[lanes.front()];
    lanes = kByRank[rank - 1][!view.buffer->shadows.empty()](view, lanes, access.indices, results);
  }
  for (Lane lane : lanes) {
    Cell enabled = enabledCell(machine, access, lane);
    if (enabled.bits) {
      const View &view = views[lane];
      results[lane] = view.read(locateAligned(view, access, lane), lane);
    } else {
      results[lane] = machine.at(otherwise, lane);
    }
    if (enabled.isOpen())
      results[lane] = results[lane].opened();
  }
}

void store(SimtMachine &machine, Lanes lanes, const ElementAccess &access, Reg value) {
  Views views(machine, access.memref);
  for (Lane lane : lanes) {
    Cell enabled = enabledCell(machine, access, lane);
    if (enabled.bits) {
      const View &view = views[lane];
      view.write(locateAligned(view, access, lane), lane,
                 machine.storable(machine.at(value, lane), lane, "as the value to store"));
    }
    if (enabled.isOpen())
      views[lane].open(lane);
  }
}

/// Copies become memcpy, or loops in no stated order. Only a copy onto itself is safe under both.
static void checkOverlap(const View &from, const View &to, Lane lane) {
  llvm::SetVector<uint64_t> sources;
  from.forEach(lane, [&](View::Place place) { sources.insert(place.cell); });
  size_t next = 0;
  to.forEach(lane, [&](View::Place place) {
    if (sources.contains(place.cell) && (next >= sources.size() || sources[next] != place.cell))
      to.machine.undefined(
          lane, "overwrites element " + llvm::Twine(place.cell) + ", which is part of its source",
          Fault::Undocumented);
    ++next;
  });
}

void copy(const View &from, const View &to, Lane lane) {
  if (from.sizes != to.sizes)
    from.machine.undefined(lane, "copies between memrefs of different shapes");
  if (from.isSameAs(to))
    return from.forEach(lane, [](View::Place) {});
  if (from.buffer == to.buffer)
    checkOverlap(from, to, lane);
  std::vector<Cell> values;
  bool shapeIsOpen = false;
  from.forEach(lane, [&](View::Place place) { values.push_back(from.readToCopy(place, lane)); });
  size_t next = 0;
  to.forEach(lane, [&](View::Place place) {
    shapeIsOpen |= place.isOpen;
    to.write({place.cell, false}, lane, values[next++]);
  });
  if (shapeIsOpen)
    to.open(lane);
}

void fill(const View &view, const Cell &value) {
  view.machine.storable(value, 0, "as the value to store");
  view.forEach(0, [&](View::Place place) { view.write({place.cell, false}, 0, value); });
}

} // namespace vksmith::reference
