// Steps the invocations of one workgroup together. Host code is a machine with one lane.
#pragma once

#include "conformance/reference/machine/TranslatedFunction.h"
#include "conformance/reference/machine/World.h"

namespace vksmith::reference {

using Triple = std::array<uint64_t, 3>;

inline Triple coordinatesOf(uint64_t linear, const Triple &sizes) {
  return {linear % sizes[0], linear / sizes[0] % sizes[1], linear / sizes[0] / sizes[1]};
}

/// One way to deal a workgroup's invocations to subgroups.
struct LaneMapping {
  struct Seat {
    unsigned subgroup, position;
    bool operator==(const Seat &) const = default;
  };
  static constexpr Lane kEmpty = UINT16_MAX;

  /// The members of each, by their gpu.lane_id. Lanes past the end are empty too.
  std::vector<std::vector<Lane>> subgroups;
  std::vector<Seat> seats;
  /// It leaves lanes empty that the block has threads for.
  bool isSparse = false;
  /// Numbers the way in which the elements of a matrix are dealt to lanes.
  unsigned matrixLayout = 0;
};

/// gpu.printf widens each float narrower than f32.
inline floats::Format printedFormat(unsigned width) {
  return width > 32 ? floats::Format::F64 : floats::Format::F32;
}

struct ExpectedPrint {
  struct Argument {
    Scalar type;
    /// An integer uses only `bits` and `kind`.
    floats::Value value;
  };
  Site site;
  const std::string *format;
  std::vector<Argument> arguments;
  /// Says why, if an argument is open.
  Cell firstOpen = {};
};

/// The atomics whose order is open, by buffer, cell and time. A first run finds them for the next.
class Contention {
public:
  void addBuffer(const Buffer &buffer) { keys.insert({buffer.id, kAny, kAny}); }
  void addCell(const Buffer &buffer, uint64_t cell) { keys.insert({buffer.id, cell, kAny}); }
  void addEpoch(const Buffer &buffer, uint64_t cell, const Moment &now) {
    keys.insert({buffer.id, cell, timeOf(now)});
  }
  bool covers(const Buffer &buffer, uint64_t cell, const Moment &now) const {
    return keys.contains({buffer.id, cell, kAny}) || keys.contains({buffer.id, kAny, kAny}) ||
           keys.contains({buffer.id, cell, timeOf(now)});
  }
  size_t size() const { return keys.size(); }

private:
  static constexpr uint64_t kAny = UINT64_MAX;
  static uint64_t timeOf(const Moment &now) {
    return uint64_t(now.firstOfGroup) << 32 | now.access.epoch;
  }
  llvm::DenseSet<std::tuple<uint32_t, uint64_t, uint64_t>> keys;
};

class SimtMachine {
public:
  /// For host code.
  SimtMachine(World &world, const TranslatedFunction &translated)
      : SimtMachine(world, translated, 1) {
    rules.host = true;
    rules.promises.followsMlirAlone = world.followsMlirAlone();
  }
  SimtMachine(World &world, const TranslatedFunction &translated, unsigned laneCount);

  bool isHost() const { return rules.host; }
  unsigned indexWidth() const { return world.indexWidth(isHost()); }
  floats::Rules rulesWith(uint8_t fastMath) const {
    return {rules.promises, fastMath, rules.host && !rules.promises.followsMlirAlone};
  }

  Cell *row(Reg reg) { return &registers[size_t(reg) * rowLength]; }
  Cell &at(Reg reg, Lane lane) { return row(reg)[lane]; }
  void fill(Reg reg, const Cell &cell) { std::fill_n(row(reg), laneCount, cell); }

  void run(const Code &code, Lanes lanes);
  void spend(uint64_t steps);
  /// Clearing a cell is much cheaper than a step.
  void spendOnClearing(uint64_t cells) { spend(cells / 16); }

  /// Of the current op.
  [[noreturn]] void undefined(Lane lane, const llvm::Twine &what, Fault fault = Fault::Other) const;
  [[noreturn]] void unsupported(const llvm::Twine &what) const;
  /// `use` finishes "uses poison ...".
  const Cell &usable(const Cell &cell, Lane lane, const char *use) const {
    if (cell.isUnusable())
      refuse(cell, lane, use);
    if (cell.isOpen())
      world.madeOpenChoice = true;
    return cell; // NOLINT(bugprone-return-const-ref-from-parameter): cells lie in registers.
  }
  /// A value to store or print. MLIR lets it be poison, but a device's result could not be judged.
  const Cell &storable(const Cell &cell, Lane lane, const char *use) const {
    if (cell.isUnusable() && !world.followsMlirAlone())
      refuse(cell, lane, use);
    return cell; // NOLINT(bugprone-return-const-ref-from-parameter): cells lie in registers.
  }
  std::string describeInvocation(uint32_t invocation) const;
  Moment now(Lane lane) const { return {{site, firstOfGroup + lane, epoch}, firstOfGroup}; }

  /// Whether accesses must be told to `touch`.
  bool watchesOrder() const {
    return !world.asyncWork.isIdle() || !world.parallelLoops.isIdle() || !parallelLoops.isIdle();
  }
  /// Stops at a race with async work, or with another iteration of a parallel loop.
  void touch(const Buffer &buffer, uint64_t cell, Lane lane, Touch touch);
  /// The host allocates or frees it.
  void touchAll(const Buffer &buffer);

  /// `lane` may have written anything anywhere in it.
  void open(Buffer &buffer, Lane lane);
  void openEveryBuffer(Lane lane);
  /// Code has run in which the `unsure` ones of `lanes` might have gone another way.
  void openOutcome(const Effects &effects, llvm::ArrayRef<Reg> results, Lanes lanes,
                   llvm::ArrayRef<Lane> unsure);

  World &world;
  const TranslatedFunction &translated;
  const unsigned laneCount;
  floats::Rules rules;
  Site site = 0;

  Triple grid = {1, 1, 1}, block = {1, 1, 1}, group = {};
  uint32_t firstOfGroup = 0, epoch = 0;
  const LaneMapping *mapping = nullptr;
  /// The running lanes have met here from different passes of a loop, as no device need let them.
  bool lanesAreOutOfStep = false;
  Contention contention;
  /// The buffers that a kernel may write, its own included.
  std::vector<Buffer *> writable;
  std::vector<ExpectedPrint> prints;
  bool printsAreOpen = false;

  /// The assertions that another legal execution may fail.
  llvm::DenseSet<Site> openAssertions;

  /// The live allocas that a scope must end.
  std::vector<uint32_t> stack;
  /// The buffers from this one on are made as the code runs.
  uint32_t firstFreshId = 0;
  /// Those of a kernel.
  ParallelLoops parallelLoops;

private:
  void touchAfterAsyncWork(const Buffer &buffer, uint64_t cell, Lane lane, Touch touch);
  [[noreturn]] void reportRace(const Buffer &buffer, uint64_t cell, Lane lane, Conflict earlier,
                               const char *why) const;
  [[noreturn]] void refuse(const Cell &cell, Lane lane, const char *use) const;

  /// Rows that lie a whole number of pages apart would contend for the cache.
  const unsigned rowLength = laneCount % 64 == 0 ? laneCount + 12 : laneCount;
  Cells registers;
};

} // namespace vksmith::reference
