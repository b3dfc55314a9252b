#include "conformance/reference/launch/Judge.h"

#include "conformance/reference/launch/Prints.h"
#include "support/Debug.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::reference {
namespace {

constexpr size_t kMostDifferences = 16;

void mix(uint64_t &digest, uint64_t word) {
  digest = (llvm::rotl(digest, 23) ^ word) * 0x9E3779B97F4A7C15 + 1;
}

/// One element to compare: a cell, or the bytes of a float that a view stored.
struct Element {
  /// An integer uses only `bits` and `kind`.
  floats::Value value;
  unsigned cells = 1;
};

Element elementAt(const Ranges &ranges, const Buffer &buffer, std::optional<floats::Format> format,
                  uint64_t index, bool isWritten) {
  const Cell &cell = buffer.cells[index];
  floats::Value plain = floats::fromBits(format.value_or(floats::Format::F32), cell.bits);
  if (cell.state != State::Ranged)
    return {cell.isOpen() || (cell.isUnusable() && isWritten) ? floats::opened(plain) : plain};
  const floats::Value &range = ranges.rangeOf(cell);
  unsigned span = bytesOf(range.format) / buffer.unit;
  for (unsigned part = 0; span > 1 && part < span; ++part) {
    const Cell *other = index + part < buffer.extent ? &buffer.cells[index + part] : nullptr;
    if (!other || other->state != State::Ranged || other->origin != cell.origin ||
        other->bits != (range.bits >> (8 * part) & 0xFF))
      return {floats::opened(plain)};
  }
  return {range, span};
}

uint64_t readBits(llvm::ArrayRef<std::byte> bytes) {
  uint64_t bits = 0;
  for (std::byte byte : llvm::reverse(bytes))
    bits = bits << 8 | static_cast<uint64_t>(byte);
  return bits;
}

std::string describeInteger(uint64_t bits, unsigned bytes) {
  return llvm::formatv("{0} ({1:x})", signedOf(bits, 8 * bytes), bits);
}

void recordIntegers(Difference &difference, uint64_t got, uint64_t permitted, unsigned bytes) {
  difference.gotBits = got;
  difference.got = describeInteger(got, bytes);
  difference.permitted = describeInteger(permitted, bytes);
}

void recordFloats(Difference &difference, uint64_t got, const floats::Value &permitted) {
  difference.gotBits = got;
  difference.gotFloat = floats::shownNumber(permitted.format, got);
  difference.permittedFloats = floats::shownBounds(permitted);
  difference.isInterval = difference.permittedFloats.size() == 2;
  difference.got = floats::describeBits(permitted.format, got);
  difference.permitted = permitted.kind == floats::Value::Kind::Bits
                             ? floats::describeBits(permitted.format, permitted.bits)
                             : floats::describePermitted(permitted);
}

const char *ruleOf(Why why) {
  switch (why) {
  case Why::FloatPrecision:
    return "has no error bound in Vulkan for its operands here, or may meet Inf or NaN. No flag "
           "settles that, but other inputs may";
  case Why::InexactFloat:
    return "makes an integer or a condition of a float that is known only within an interval. No "
           "flag settles that, but other inputs may";
  case Why::LaneMapping:
    return "depends on which threads share a subgroup, and Vulkan promises no mapping of threads "
           "to lanes. --lanes=linear assumes the usual one";
  case Why::MatrixLayout:
    return "depends on which lane holds which element of a matrix, which MLIR leaves undefined. "
           "No flag settles that";
  case Why::Divergence:
    return "runs in divergent code, where Vulkan does not promise which lanes run together. No "
           "flag settles that";
  case Why::InactiveLane:
    return "reads a lane that lies outside its width, or holds no thread. If the kernel is meant "
           "for another subgroup size, --subgroup-size sets the reference's";
  case Why::AtomicOrder:
    return "is contended, and atomics may run in any order. No flag settles that";
  case Why::ReductionOrder:
    return "may combine its values in any order, and the order matters. No flag settles that";
  case Why::Unsaid:
    break;
  }
  return "depends on a branch or an address that another legal execution may choose differently. "
         "If that comes of the mapping of threads to lanes, --lanes=linear assumes the usual one";
}

std::string explainOpen(const World &world, const Cell &cell, Site storedBy) {
  bool isKnown = cell.isOpen() && cell.origin != 0;
  return describe(world.opAt(isKnown ? cell.origin : storedBy)) + " " +
         ruleOf(isKnown ? cell.why : Why::Unsaid);
}

} // namespace

std::optional<floats::Format> floatFormatIn(const World &world, const Buffer &buffer) {
  mlir::Operation *op = world.opAt(buffer.createdBy);
  auto declared = op->getAttrOfType<mlir::TypeAttr>("type");
  mlir::Type type = declared ? declared.getValue() : op->getResult(0).getType();
  return floatFormatOf(mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(type)));
}

void Judge::tallyValue(const floats::Value &value, bool isWritten) {
  Comparisons &counts = world.outcome.comparisons;
  if (floats::isOpen(value))
    counts.open += isWritten;
  else if (value.kind == floats::Value::Kind::Bits || floats::isExact(value))
    counts.exact += isWritten;
  else
    counts.interval += isWritten;
  mix(world.outcome.digest, floats::isOpen(value) ? 0 : value.bits);
}

void Judge::tally() {
  VKSMITH_ASSERT(buffers.size() == expected.storedBy.size(), "each buffer has its list of stores");
  for (auto [buffer, storedBy] : llvm::zip(buffers, expected.storedBy)) {
    std::optional<floats::Format> format = floatFormatIn(world, *buffer);
    for (uint64_t index = 0; index < buffer->extent;) {
      bool isWritten = !storedBy.empty() && storedBy[index];
      Element element = elementAt(world.ranges, *buffer, format, index, isWritten);
      tallyValue(element.value, isWritten);
      if (isWritten && floats::isOpen(element.value) && world.outcome.whyOpen.empty())
        world.outcome.whyOpen = explainOpen(world, buffer->cells[index], storedBy[index]);
      index += element.cells;
    }
  }
  for (const ExpectedPrint &print : expected.prints) {
    floats::Value text = floats::fromBits(floats::Format::F64, llvm::xxh3_64bits(*print.format));
    tallyValue(expected.printsAreOpen ? floats::opened(text) : text, print.arguments.empty());
    for (const auto &[type, value] : print.arguments)
      tallyValue(expected.printsAreOpen ? floats::opened(value) : value, true);
    if (world.outcome.comparisons.open != 0 && world.outcome.whyOpen.empty())
      world.outcome.whyOpen = explainOpen(world, print.firstOpen, print.site);
  }
}

Difference *Judge::addDifference(Site storedBy) {
  Outcome &outcome = world.outcome;
  if (++outcome.differenceCount > kMostDifferences)
    return nullptr;
  Difference &difference = outcome.differences.emplace_back();
  difference.launch = outcome.launches;
  difference.kernel = kernel;
  difference.storedBy = world.opAt(storedBy);
  return &difference;
}

void Judge::compareBuffer(size_t position, llvm::ArrayRef<std::byte> bytes) {
  Buffer &buffer = *buffers[position];
  const std::vector<Site> &storedBy = expected.storedBy[position];
  std::optional<floats::Format> format = floatFormatIn(world, buffer);
  bool wroteElsewhere = false;
  for (uint64_t index = 0; index < buffer.extent;) {
    Site site = storedBy.empty() ? 0 : storedBy[index];
    auto [value, cells] = elementAt(world.ranges, buffer, format, index, site);
    uint64_t got = readBits(bytes.slice(index * buffer.unit, cells * buffer.unit));
    bool isPinned = value.kind == floats::Value::Kind::Bits;
    bool fits = isPinned ? got == value.bits : floats::isOpen(value) || floats::permits(value, got);
    // Vulkan lets any op on floats quiet a signalling NaN, a load or a store included.
    if (!fits && site != 0 && format)
      fits = floats::permits(value, got);
    if (Difference *difference = fits ? nullptr : addDifference(site)) {
      difference->argument = firstArguments[position];
      difference->element = index;
      if (!isPinned || cells > 1 || format)
        recordFloats(*difference, got, value);
      else
        recordIntegers(*difference, got, value.bits, buffer.unit);
    }
    for (uint64_t end = index + cells; index < end; ++index) {
      Cell &cell = buffer.cells[index];
      uint64_t bits = readBits(bytes.slice(index * buffer.unit, buffer.unit));
      // An open store may have gone here on the device, though not in the witness.
      bool isNew = cell.isUnusable() && site && bits != cell.bits;
      wroteElsewhere |= isNew;
      cell = cell.isUnusable() && !isNew ? cell.withBits(bits) : Cell{bits};
    }
  }
  // So narrow a value may well equal the pattern of uninitialised memory.
  if (wroteElsewhere && buffer.unit <= 2)
    for (auto [cell, site] : llvm::zip(buffer.cells.all, storedBy))
      cell.state = site ? State::Exact : cell.state;
}

void Judge::checkOpenAssertions(const std::vector<Print> &prints) const {
  for (Site site : expected.openAssertions) {
    mlir::Operation *op = world.opAt(site);
    llvm::StringRef message = op->getAttrOfType<mlir::StringAttr>("msg").getValue();
    std::string failure = "assertion failed: " + message.split('\0').first.str();
    if (llvm::any_of(prints, [&](const Print &print) { return print.format == failure; }))
      stop(Outcome::Status::Undefined, op,
           "depends on what the specifications leave open, and fails on the device: " + message);
  }
}

void Judge::comparePrints(const std::vector<Print> &prints) {
  UnpairedPrints unpaired = pairPrints(expected.prints, prints);
  for (auto [missing, extra] : llvm::zip_longest(unpaired.missing, unpaired.extra)) {
    if (Difference *difference = addDifference(missing ? (*missing)->site : 0)) {
      difference->got = extra ? describePrint(**extra) : "no print";
      difference->permitted = missing ? describePrint(**missing) : "no print";
    }
  }
}

void Judge::compare(const Launch &launch, const std::vector<Print> &prints) {
  auto sameSize = [](const Buffer *buffer, const std::vector<std::byte> &bytes) {
    return bytes.size() == buffer->extent * buffer->unit;
  };
  if (!llvm::equal(buffers, launch.buffers, sameSize))
    stop(Outcome::Status::Stopped, launch.op, "got buffers of other sizes back from the device");
  checkOpenAssertions(prints);
  for (auto [position, bytes] : llvm::enumerate(launch.buffers))
    compareBuffer(position, bytes);
  if (!expected.printsAreOpen)
    comparePrints(prints);
  if (world.options.print)
    llvm::for_each(prints, world.options.print);
  if (world.outcome.differenceCount)
    throw Stop{Outcome::Status::Mismatch, ""};
}

void Judge::acceptWitness() {
  for (Buffer *buffer : buffers) {
    // The bytes of one float must go on sharing their range.
    if (buffer->unit == 1)
      continue;
    for (Cell &cell : buffer->cells.all)
      if (cell.state == State::Ranged)
        cell = world.ranges.keep(floats::settled(world.ranges.rangeOf(cell)), 0);
  }
  if (world.options.print)
    for (const ExpectedPrint &print : expected.prints)
      world.options.print(witnessOf(print));
}

} // namespace vksmith::reference
