// One scalar, in a register or in memory: a witness, and how much is known beyond it.
#pragma once

#include "conformance/reference/floats/Floats.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MathExtras.h"

namespace mlir {
class Type;
} // namespace mlir

namespace vksmith::reference {

/// Numbers an op. Zero is none.
using Site = uint32_t;

inline uint64_t maskOf(unsigned width) { return ~uint64_t(0) >> (64 - width); }
inline int64_t signedOf(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

/// An element type.
struct Scalar {
  unsigned width = 32;
  bool isFloat = false;
  bool isIndex = false;
  /// Of a float.
  floats::Format format = floats::Format::F32;

  static Scalar ofFloat(floats::Format format) { return {widthOf(format), true, false, format}; }

  /// In memory, where an index always has the host's size.
  unsigned bytes() const { return isIndex ? 8 : llvm::PowerOf2Ceil((width + 7) / 8); }
  bool operator==(const Scalar &) const = default;
};

/// The table's entry for a float type, if it has one.
std::optional<floats::Format> floatFormatOf(mlir::Type type);

/// A result is at least as bad as its worst operand.
enum class State : uint8_t { Exact, Ranged, Open, Poison, Uninitialised };

/// The rule by which a value is open. It fills a Cell to its end, which then copies in one move.
enum class Why : uint16_t { // NOLINT(performance-enum-size)
  Unsaid,
  FloatPrecision,
  InexactFloat,
  LaneMapping,
  MatrixLayout,
  Divergence,
  InactiveLane,
  AtomicOrder,
  ReductionOrder,
};

struct Cell {
  /// What one legal execution gives, zero-extended.
  uint64_t bits = 0;
  /// The entry in `Ranges` if Ranged. Otherwise the op that left it open, made it poison, or
  /// allocated it.
  uint32_t origin = 0;
  State state = State::Exact;
  Why why = Why::Unsaid;

  bool isOpen() const { return state == State::Open; }
  bool isUnusable() const { return state >= State::Poison; }
  Cell opened(Site by = 0, Why rule = Why::Unsaid) const {
    return state >= State::Open ? *this : Cell{bits, by, State::Open, rule};
  }
  Cell withBits(uint64_t other) const { return {other, origin, state, why}; }
};

inline Cell worstOf(const Cell &only) { return only; }
template <typename... Rest>
Cell worstOf(const Cell &first, const Cell &second, const Rest &...rest) {
  return worstOf(second.state > first.state ? second : first, rest...);
}

Cell cellOf(floats::Integer integer, Site site);

class Cells;

/// Holds the float ranges that cells refer to, so that a cell stays small and copies freely.
class Ranges {
public:
  Ranges() = default;
  /// For another thread. `base` must not change while this lives, and its cells are valid here.
  explicit Ranges(const Ranges *base) : base(base), firstOwn(base->values.size()) {}

  Cell keep(const floats::Value &value, Site site);
  floats::Value valueOf(const Cell &cell, floats::Format format) const;
  const floats::Value &rangeOf(const Cell &ranged) const {
    return ranged.origin < firstOwn ? base->values[ranged.origin]
                                    : values[ranged.origin - firstOwn];
  }

  /// A value that may be either cell, with the witness of the first.
  Cell hull(const Cell &chosen, const Cell &other, Scalar type);
  /// What is known of a result that two orders of evaluation gave: open unless they agree.
  Cell agreement(const Cell &first, const Cell &second);

  /// Drops unused ranges. Only cells held in a `Cells` stay valid.
  void collectIfDue() {
    if (values.size() > limit)
      collect();
  }

  /// Keeps the range of a cell that belongs to the base.
  void adopt(Cell &cell) { adopted.push_back(&cell); }
  /// Makes the adopted cells valid in the base again.
  void returnAdopted(Ranges &owner);

private:
  friend class Cells;
  static constexpr size_t kLeastLimit = 1 << 14;

  void collect();

  const Ranges *base = nullptr;
  uint32_t firstOwn = 0;
  std::vector<floats::Value> values;
  std::vector<Cell *> adopted;
  llvm::DenseSet<Cells *> roots;
  size_t limit = kLeastLimit;
};

/// Cells whose ranges are kept alive.
class Cells {
public:
  explicit Cells(Ranges &ranges, std::vector<Cell> initial = {})
      : all(std::move(initial)), ranges(ranges) {
    ranges.roots.insert(this);
  }
  Cells(const Cells &) = delete;
  Cells &operator=(const Cells &) = delete;
  ~Cells() { ranges.roots.erase(this); }

  Cell &operator[](size_t index) { return all[index]; }
  const Cell &operator[](size_t index) const { return all[index]; }

  std::vector<Cell> all;

private:
  Ranges &ranges;
};

} // namespace vksmith::reference
