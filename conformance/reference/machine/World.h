// What lasts for a whole run of a program.
#pragma once

#include "conformance/reference/machine/Ordering.h"
#include "conformance/reference/machine/TranslatedFunction.h"

#include "llvm/ADT/Twine.h"

#include <memory>
#include <unordered_set>

namespace vksmith::reference {

class Claims;
class Observer;
class Recorder;
struct OutlinedLaunch;

/// The most cells in memory, and in the registers of a workgroup: 1 GiB each.
constexpr uint64_t kMostCells = (1 << 30) / sizeof(Cell);
/// For the cells in memory, and for what a launch keeps beside each.
constexpr uint64_t kMostBytes = uint64_t{2} << 30;
/// Floats known only as an interval, and the cells of one buffer that atomics update in a launch.
constexpr uint64_t kMostRanges = 1 << 23, kMostAtomicCells = 1 << 20;

/// How an undefined program is at fault.
enum class Fault : uint8_t {
  Other,
  OutOfBounds,
  Race,
  Divergence,
  Poison,
  Endless,
  /// No device need bear it, but MLIR's documentation does not forbid it.
  Undocumented,
};

/// Thrown to end a run. `runMain` catches it.
struct Stop {
  Outcome::Status status;
  std::string message;
  mlir::Operation *op = nullptr;
  Fault fault = Fault::Other;
};

/// The reads that race with a write, by a hash of when and where they happen.
using RacingReads = std::unordered_set<uint64_t>;

/// "'arith.addi' at file:line:column".
std::string describe(mlir::Operation *op);
[[noreturn]] void stop(Outcome::Status status, mlir::Operation *op, const llvm::Twine &what,
                       Fault fault = Fault::Other);

class World {
public:
  explicit World(const Options &options) : options(options), stepsLeft(options.stepBudget) {}
  /// For another thread, which shares the buffers below `firstOwnId`.
  World(const World &base, uint32_t firstOwnId);

  Site siteOf(mlir::Operation *op);
  mlir::Operation *opAt(Site site) const { return sites[site]; }

  /// Uninitialised, with `copies` times `extent` cells.
  Buffer &allocate(Space space, uint64_t extent, unsigned unit, Site site, unsigned copies = 1);
  /// Stops the run unless `bytes` more fit beside the buffers.
  void requireRoom(uint64_t bytes, Site site) const;
  void release(uint32_t id, Site site);
  /// Releases the buffers from `firstId` on, and lets their ids be used again.
  void releaseFrom(uint32_t firstId);
  uint32_t nextBufferId() const { return buffers.size(); }
  /// Null once it is released.
  Buffer *find(uint64_t id) const { return id < buffers.size() ? buffers[id].live.get() : nullptr; }
  Site releasedBy(uint64_t id) const { return id < buffers.size() ? buffers[id].releasedBy : 0; }

  bool followsMlirAlone() const { return options.promises.followsMlirAlone; }
  /// Beside a device, the host has 64 bits. A pass has one width for all code.
  unsigned indexWidth(bool onHost) const {
    return onHost && !followsMlirAlone() ? 64 : options.indexWidth;
  }

  const Options &options;
  Outcome outcome;
  /// Of an undefined program.
  Fault fault = Fault::Other;
  mlir::Operation *faultyOp = nullptr;
  /// A branch, an address or a divisor was open, so another legal execution may be at fault.
  bool madeOpenChoice = false;
  /// An op whose index or counter overflowed, which passes may assume never happens.
  Site overflowed = 0;
  uint64_t stepsLeft;
  /// What was left when the outermost running loop that may not end began.
  std::optional<uint64_t> stepsBeforeOpenLoop;
  /// Against Options::stepsOfAllBlocks.
  uint64_t stepsOfBlocks = 0;
  /// Null but in a thread's world.
  Claims *claims = nullptr;
  uint64_t mostCells = kMostCells;
  /// Null in a normal run.
  Observer *observer = nullptr;
  /// Null unless the run is to be compared with another program's.
  Recorder *recorder = nullptr;
  /// If set, a read that races gives poison, and a store that changes nothing races with nothing.
  RacingReads *racingReads = nullptr;
  /// Null if a device runs the program's own gpu.launch_func ops.
  const llvm::DenseMap<mlir::Operation *, OutlinedLaunch> *outlining = nullptr;
  AsyncWork asyncWork;
  /// Those of the host, which also see the accesses of the kernels that they launch.
  ParallelLoops parallelLoops;
  llvm::DenseSet<mlir::Operation *> executed;
  Ranges ranges;
  llvm::DenseMap<mlir::Operation *, std::shared_ptr<const TranslatedFunction>> kernels;

private:
  struct Slot {
    std::shared_ptr<Buffer> live;
    Site releasedBy = 0;
  };
  /// No buffer has id 0, which a register holds until it is first written.
  std::vector<Slot> buffers = std::vector<Slot>(1);
  uint64_t cellsInUse = 0;
  std::vector<mlir::Operation *> sites = {nullptr};
  llvm::DenseMap<mlir::Operation *, Site> siteOfOp;
};

} // namespace vksmith::reference
