#include "conformance/reference/machine/Cell.h"

#include "conformance/reference/machine/World.h"
#include "support/FloatSemantics.h"

#include "mlir/IR/BuiltinTypes.h"

namespace vksmith::reference {

std::optional<floats::Format> floatFormatOf(mlir::Type type) {
  auto real = llvm::dyn_cast<mlir::FloatType>(type);
  if (!real)
    return std::nullopt;
  static const auto kBySemantics = [] {
    llvm::DenseMap<const llvm::fltSemantics *, floats::Format> formats;
    for (const ElementInfo &info : llvm::concat<const ElementInfo>(kElementTable, kSmallFloatTable))
      if (isFloat(info.type))
        formats[&semanticsOf(info.format)] = info.type;
    return formats;
  }();
  auto found = kBySemantics.find(&real.getFloatSemantics());
  return found == kBySemantics.end() ? std::nullopt : std::optional(found->second);
}

Cell cellOf(floats::Integer integer, Site site) {
  constexpr State kStates[] = {State::Exact, State::Open, State::Poison};
  return {integer.bits, site, kStates[static_cast<size_t>(integer.kind)], Why::InexactFloat};
}

Cell Ranges::keep(const floats::Value &value, Site site) {
  if (floats::isPlain(value))
    return {value.bits};
  if (floats::isOpen(value))
    return {value.bits, site, State::Open, Why::FloatPrecision};
  if (floats::isPoison(value))
    return {value.bits, site, State::Poison};
  values.push_back(value);
  return {value.bits, static_cast<uint32_t>(firstOwn + values.size() - 1), State::Ranged};
}

floats::Value Ranges::valueOf(const Cell &cell, floats::Format format) const {
  if (cell.state == State::Ranged)
    return rangeOf(cell);
  if (cell.isUnusable())
    return floats::poison(format);
  floats::Value value = floats::fromBits(format, cell.bits);
  return cell.isOpen() ? floats::opened(value) : value;
}

Cell Ranges::hull(const Cell &chosen, const Cell &other, Scalar type) {
  State worst = worstOf(chosen, other).state;
  if (worst == State::Exact && chosen.bits == other.bits)
    return chosen;
  if (worst >= State::Open || !type.isFloat)
    return chosen.opened();
  return keep(floats::hull(valueOf(chosen, type.format), valueOf(other, type.format)), 0);
}

Cell Ranges::agreement(const Cell &first, const Cell &second) {
  Cell worst = worstOf(first, second);
  Cell open{first.bits, 0, State::Open};
  if (worst.state != State::Ranged) {
    bool same = first.state == second.state && (first.bits == second.bits || first.isUnusable());
    return same ? first : open;
  }
  floats::Format format = rangeOf(worst).format;
  floats::Value a = valueOf(first, format), b = valueOf(second, format);
  // A cell that holds one byte of a float has other bits than its range.
  bool whole = a.bits == first.bits && b.bits == second.bits && a.format == b.format;
  if (!whole || !floats::permits(a, b.bits) || !floats::permits(b, a.bits))
    return open;
  return keep(floats::hull(a, b), 0);
}

void Ranges::returnAdopted(Ranges &owner) {
  uint32_t shift = owner.values.size() - firstOwn;
  llvm::append_range(owner.values, values);
  for (Cell *cell : adopted)
    if (cell->state == State::Ranged && cell->origin >= firstOwn)
      cell->origin += shift;
}

void Ranges::collect() {
  constexpr uint32_t kUnmoved = UINT32_MAX;
  std::vector<uint32_t> movedTo(values.size(), kUnmoved);
  std::vector<floats::Value> live;
  size_t scanned = 0;
  auto keepAlive = [&](Cell &cell) {
    ++scanned;
    if (cell.state != State::Ranged || cell.origin < firstOwn)
      return;
    uint32_t &moved = movedTo[cell.origin - firstOwn];
    if (moved == kUnmoved) {
      if (live.size() == kMostRanges)
        throw Stop{Outcome::Status::TooLarge, "the program passes the reference's limit of " +
                                                  std::to_string(kMostRanges) +
                                                  " floats that are known only as an interval"};
      moved = firstOwn + live.size();
      live.push_back(rangeOf(cell));
    }
    cell.origin = moved;
  };
  for (Cells *root : roots)
    llvm::for_each(root->all, keepAlive);
  llvm::for_each(llvm::make_pointee_range(adopted), keepAlive);
  values.assign(live.begin(), live.end());
  limit = kLeastLimit + 2 * values.size() + scanned / 4;
}

} // namespace vksmith::reference
