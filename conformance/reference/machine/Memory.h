// Reads and writes through memrefs, with every check that an access needs.
#pragma once

#include "conformance/reference/machine/SimtMachine.h"

namespace vksmith::reference {

/// The registers of a memref. An unranked one is padded to kMostDimensions with sizes of 1.
struct MemRef {
  static constexpr unsigned kMostDimensions = 8;

  Reg buffer = 0, baseByte = 0, offset = 0;
  Regs sizes, strides;
  /// Only if unranked.
  std::optional<Reg> rank;
  Scalar element;
  /// The registers hold the same in every lane.
  bool isUniform = false;

  Regs flatten() const;
};

/// Who touches the memory, if it is host code.
enum class Agent : uint8_t { TranslatedFunction, Runtime };

/// A memref as one lane has it.
class View {
public:
  View(SimtMachine &machine, const MemRef &memref, Lane lane,
       Agent agent = Agent::TranslatedFunction);

  struct Place {
    uint64_t cell;
    /// Another legal execution may access another element.
    bool isOpen;
  };
  Place locate(llvm::ArrayRef<Reg> indices, Lane lane) const;
  /// `element` counts from the aligned pointer.
  Place placeOf(uint64_t element, Lane lane) const;
  /// In row-major order.
  void forEach(Lane lane, llvm::function_ref<void(Place)> visit) const;

  Cell read(Place place, Lane lane) const;
  void write(Place place, Lane lane, const Cell &value) const;
  /// Like `read`, but a byte of a float keeps its range.
  Cell readToCopy(Place place, Lane lane) const;

  /// Whether both are sure to have the same elements at the same indices.
  bool isSameAs(const View &other) const;
  /// Stops if `lane` has freed the memory.
  void checkLife(Lane lane) const {
    if (!buffer->endedBy.empty() && buffer->endedBy[lane])
      reportEnded(buffer->endedBy[lane], lane);
  }
  /// Tells the machine of an access, if it watches their order.
  void touch(Place place, Lane lane, Touch touch) const;

  /// Without race detection.
  Cell peek(Place place) const;
  void poke(Place place, Lane lane, const Cell &value) const;
  void checkAgainstPlainAccesses(Place place, Lane lane, Touch touch) const;

  /// `lane` may or may not have written somewhere here.
  void open(Lane lane) const;

  SimtMachine &machine;
  Buffer *buffer;
  Scalar element;
  int64_t baseByte, offset;
  llvm::SmallVector<int64_t, 4> sizes, strides;
  /// The cells of one element: more than one in a memref.view of bytes.
  unsigned span;

private:
  [[noreturn]] void reportEnded(Site end, Lane lane) const;
  void noteRead(Place place, Lane lane) const;
  void checkRace(const Access *earlier, Touch earlierTouch, uint64_t cell, Lane lane,
                 Touch touch) const {
    if (earlier)
      reportRace(*earlier, earlierTouch, cell, lane, touch);
  }
  void claim(Place place) const;
  /// Whether the element holds `value` from a store that nothing orders with this one.
  bool repeatsUnorderedStore(Place place, Lane lane, const Cell &value) const;
  void writeEqual(Place place, Lane lane, const Cell &value) const;
  void checkAgainstEqualWrites(uint64_t cell, Lane lane, Touch touch) const;
  void checkAgainstAtomics(uint64_t cell, Lane lane, Touch touch) const;
  /// Returns only if one side reads, and the world collects such reads.
  void reportRace(const Access &earlier, Touch earlierTouch, uint64_t cell, Lane lane, Touch touch,
                  const char *more = "") const;
  /// For World::racingReads.
  uint64_t keyOf(const Access &read, uint64_t cell) const;
  bool hasRaced(Place place, Lane lane) const;
  Cell assemble(uint64_t first) const;

  uint64_t firstCell;
  bool layoutIsOpen = false, bufferIsOpen = false;
};

/// Gives each lane its view, and works out a uniform one only once.
class Views {
public:
  Views(SimtMachine &machine, const MemRef &memref) : machine(machine), memref(memref) {}

  const View &operator[](Lane lane) {
    if (!view || !memref.isUniform)
      view.emplace(machine, memref, lane);
    else
      view->checkLife(lane);
    return *view;
  }

private:
  SimtMachine &machine;
  const MemRef &memref;
  std::optional<View> view;
};

/// The elements from the aligned pointer to the last one that a layout reaches.
uint64_t extentOf(uint64_t offset, llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> strides);

/// Without an `enabled` register, every lane takes part.
struct ElementAccess {
  MemRef memref;
  Regs indices;
  std::optional<Reg> enabled;
  /// In bytes, as the op promises it.
  uint64_t alignment = 1;
};

void load(SimtMachine &machine, Lanes lanes, const ElementAccess &access, Reg result,
          Reg otherwise);
void store(SimtMachine &machine, Lanes lanes, const ElementAccess &access, Reg value);
/// Uninitialised elements are copied as such. A copy onto itself touches nothing.
void copy(const View &from, const View &to, Lane lane);
void fill(const View &view, const Cell &value);

} // namespace vksmith::reference
