// One allocation, and what is remembered of the accesses to it during a launch.
#pragma once

#include "conformance/reference/machine/Cell.h"

#include "llvm/ADT/DenseMap.h"

namespace vksmith::reference {

struct Access {
  Site site = 0;
  /// Numbered through the whole launch, workgroup by workgroup.
  uint32_t invocation = 0;
  /// The barriers that its workgroup had passed.
  uint32_t epoch = 0;
};

/// The access being made.
struct Moment {
  Access access;
  uint32_t firstOfGroup;

  bool inOtherGroup(const Access &earlier) const {
    return earlier.site && earlier.invocation < firstOfGroup;
  }
  bool isUnorderedWith(const Access &earlier) const {
    return inOtherGroup(earlier) || (earlier.site && earlier.epoch == access.epoch &&
                                     earlier.invocation != access.invocation);
  }
};

/// Workgroups run in turn, so two accesses can stand for any number: whatever is unordered with
/// one that was dropped is unordered with one of these.
struct Accesses {
  Access first, second;

  const Access *findUnordered(const Moment &now) const {
    return now.isUnorderedWith(first) ? &first : now.isUnorderedWith(second) ? &second : nullptr;
  }
  bool allPrecede(const Moment &now) const {
    return !first.site || (!now.inOtherGroup(first) && first.epoch != now.access.epoch);
  }
  void record(const Moment &now) {
    if (allPrecede(now))
      *this = {now.access, {}};
    else if (first.invocation != now.access.invocation)
      second = now.access;
  }
};

struct Shadow {
  Access write;
  Accesses reads;
};

/// The atomics on one cell.
struct Atomics {
  /// Atomics that may run in any order.
  struct Batch {
    /// Equal for updates that commute.
    std::optional<uint64_t> kind;
    bool commutes = true;
    std::optional<floats::Fold> fold;
  };
  Accesses accesses;
  Batch wholeLaunch, sinceBarrier;
};

enum class Space : uint8_t { Host, Device, Workgroup, Private };

struct Buffer {
  explicit Buffer(Ranges &ranges) : cells(ranges) {}

  /// One for each element. Private memory has `extent` of them for each lane.
  Cells cells;
  uint64_t extent = 0;
  /// The bytes of a cell.
  unsigned unit = 1;
  uint32_t id = 0;
  Site createdBy = 0;
  Space space = Space::Host;
  bool isConstant = false;
  bool canBeFreed = false;
  /// Several arguments of the running kernel reach it.
  bool isPassedTwice = false;
  /// In a kernel: nothing, or for each lane the op that freed it.
  std::vector<Site> endedBy;
  /// The lanes that have yet to free it. 0 if it stays, to serve again.
  unsigned holders = 0;

  /// Otherwise a kernel declares it, or it is a constant.
  bool isTheHosts() const {
    return (space == Space::Host || space == Space::Device) && !isConstant;
  }

  /// Set once an op may have written anywhere in it. Holds until the launch or workgroup ends.
  Site openedBy = 0;
  /// Empty unless the running kernel may write here and its invocations share it.
  std::vector<Shadow> shadows;
  llvm::DenseMap<uint64_t, Atomics> atomics;
  /// Under --allow-equal-writes: the unordered stores of one value, beside the one in the shadow.
  llvm::DenseMap<uint64_t, Accesses> equalWrites;
  /// While blocks run on several threads: for each cell, the one that has touched it.
  std::vector<uint16_t> claimedBy;

  /// The bits are a pattern, so that a stray write of zero shows.
  Cell uninitialised() const {
    return {0xA5A5A5A5A5A5A5A5 & maskOf(8 * unit), createdBy, State::Uninitialised};
  }
  void forgetAccesses() {
    openedBy = 0;
    shadows = std::vector<Shadow>();
    atomics.clear();
    equalWrites.clear();
  }
};

} // namespace vksmith::reference
