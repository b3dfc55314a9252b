#include "conformance/reference/refinement/Values.h"

#include "conformance/reference/floats/Range.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {
namespace {

using floats::Range;

/// An open value counts as its witness. The payload and sign of a NaN are lost.
Range rangeOf(const Observations &seen, const Cell &cell, floats::Format format) {
  return cell.state == State::Ranged ? floats::rangeOf(seen.ranges[cell.origin])
                                     : Range::of(floats::decode(format, cell.bits));
}

bool overlap(const Range &a, const Range &b) {
  return (a.nan && b.nan) || (a.hasNumbers() && b.hasNumbers() && !floats::isBelow(a.high, b.low) &&
                              !floats::isBelow(b.high, a.low));
}

} // namespace

SeenValue::SeenValue(const Observations &seen, const Cell &cell,
                     std::optional<floats::Format> format, unsigned width, bool isSigned)
    : seen(seen), cell(cell), state(cell.state), format(format), width(width), isSigned(isSigned) {
  if (state == State::Ranged && seen.ranges[cell.origin].format != format)
    state = State::Open;
}

bool SeenValue::permitsFloat(const SeenValue &result) const {
  Range permitted = rangeOf(seen, cell, *format);
  // An open result has lost its range, which may well have reached into the permitted one.
  if (result.state == State::Open && permitted.low < permitted.high)
    return true;
  return overlap(permitted, rangeOf(result.seen, result.cell, *result.format));
}

bool SeenValue::permits(const SeenValue &result) const {
  if (state >= State::Open)
    return true;
  if (result.state == State::Poison)
    return false;
  // The witness of an open or uninitialised result is one legal execution, so it must be right.
  if (format)
    return permitsFloat(result);
  return cell.bits == result.cell.bits || result.cell.state == State::Ranged;
}

void SeenValue::tally(Comparisons &counts) const {
  if (state >= State::Open)
    ++counts.open;
  else if (state == State::Exact || floats::isExact(seen.ranges[cell.origin]))
    ++counts.exact;
  else
    ++counts.interval;
}

std::string SeenValue::describeWitness() const {
  if (format)
    return floats::describeBits(*format, cell.bits);
  uint64_t bits = cell.bits & maskOf(width);
  return isSigned ? llvm::formatv("{0} ({1:x})", signedOf(bits, width), bits).str()
                  : llvm::formatv("{0} ({0:x})", bits).str();
}

std::string SeenValue::describeResult() const {
  if (!hasNoValue())
    return describeWitness() + (state == State::Open ? ", among others" : "");
  return (state == State::Poison ? "poison from " : "uninitialised memory from ") +
         seen.describe(cell.origin);
}

std::string SeenValue::describePermitted() const {
  return state == State::Ranged ? floats::describePermitted(seen.ranges[cell.origin])
                                : describeWitness();
}

} // namespace vksmith::reference
