#include "conformance/reference/machine/Cell.h"

#include "conformance/reference/machine/World.h"

#include "mlir/IR/BuiltinTypes.h"

namespace vksmith::reference {

std::optional<floats::Format> floatFormatOf(mlir::Type type) {
  auto real = llvm::dyn_cast<mlir::FloatType>(type);
  if (!real)
    return std::nullopt;
  auto precision = static_cast<int>(real.getFPMantissaWidth());
  return floatOfFormat({static_cast<int>(real.getWidth()) - precision, precision});
}

Cell cellOf(floats::Integer integer, Site site) {
  constexpr State kStates[] = {State::Exact, State::Open, State::Poison};
  return {integer.bits, site, kStates[static_cast<size_t>(integer.kind)]};
}

Cell Ranges::keep(const floats::Value &value, Site site) {
  if (floats::isPlain(value))
    return {value.bits};
  if (floats::isOpen(value))
    return {value.bits, site, State::Open};
  if (floats::isPoison(value))
    return {value.bits, site, State::Poison};
  values.push_back(value);
  return {value.bits, static_cast<uint32_t>(values.size() - 1), State::Ranged};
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

void Ranges::collect() {
  constexpr uint32_t kUnmoved = UINT32_MAX;
  std::vector<uint32_t> movedTo(values.size(), kUnmoved);
  std::vector<floats::Value> live;
  size_t scanned = 0;
  for (Cells *root : roots) {
    scanned += root->all.size();
    for (Cell &cell : root->all) {
      if (cell.state != State::Ranged)
        continue;
      if (movedTo[cell.origin] == kUnmoved) {
        if (live.size() == kMostRanges)
          throw Stop{Outcome::Status::TooLarge, "the program passes the reference's limit of " +
                                                    std::to_string(kMostRanges) +
                                                    " floats that are known only as an interval"};
        movedTo[cell.origin] = live.size();
        live.push_back(values[cell.origin]);
      }
      cell.origin = movedTo[cell.origin];
    }
  }
  values.assign(live.begin(), live.end());
  limit = kLeastLimit + 2 * values.size() + scanned / 4;
}

} // namespace vksmith::reference
