// Races that need no second thread: among async ops and the host, and among the iterations of a
// parallel loop. The reference runs both in program order, and notes what they touch.
#pragma once

#include "conformance/reference/machine/Buffer.h"

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <map>

namespace vksmith::reference {

enum class Touch : uint8_t { Read, Write, Update };

inline const char *verbOf(Touch touch) {
  return touch == Touch::Read ? "reads" : touch == Touch::Write ? "writes" : "updates";
}

/// An earlier access that nothing orders with the present one.
struct Conflict {
  Site site;
  Touch touch;
};

/// The host's gpu ops, and what their tokens order. Ops are numbered from 1.
class AsyncWork {
public:
  using Token = uint32_t;

  /// Until `end`, accesses belong to an op that runs after `dependencies`.
  void begin(llvm::ArrayRef<Token> dependencies, Site site, bool isAsync);
  Token end();
  /// Complete once `dependencies` are.
  Token join(llvm::ArrayRef<Token> dependencies);

  bool isIdle() const { return chains.empty(); }
  /// The measure of what one op or access costs.
  size_t chainCount() const { return chains.size(); }
  std::optional<Conflict> note(const Buffer &buffer, uint64_t cell, Touch touch);
  void forget(const Buffer &buffer);
  /// The ops that the host has not waited for.
  std::vector<Site> unawaited() const;

private:
  /// For each chain, the last of its ops that is known to be complete.
  using Clock = llvm::SmallDenseMap<uint32_t, uint32_t, 2>;
  /// Ops that each follow the one before.
  struct Chain {
    uint32_t last = 0;
    /// By buffer and cell, the last op that touched it in each way.
    llvm::DenseMap<uint32_t, std::vector<std::array<uint32_t, 3>>> touched;
  };
  struct Op {
    Site site;
    uint32_t chain;
  };

  Clock clockAfter(llvm::ArrayRef<Token> dependencies) const;

  /// Those with work left, by the number of their first op.
  std::map<uint32_t, Chain> chains;
  std::vector<Op> ops = {{}};
  /// Token 0 stands for no work.
  std::vector<Clock> tokens = {Clock()};
  /// `present` is the host's clock, except within an async op.
  Clock host, present;
  uint32_t running = 0;
};

/// The parallel loops that a machine is inside.
class ParallelLoops {
public:
  void enter() { loops.push_back({time + 1, time + 1}); }
  void startIteration() { loops.back().iteration = ++time; }
  void leave();
  bool isIdle() const { return loops.empty(); }

  /// What was done to `buffer` so far was done to an earlier allocation.
  void renew(const Buffer &buffer);
  /// Compares only the accesses of one lane.
  std::optional<Conflict> note(const Buffer &buffer, uint64_t cell, uint16_t lane, Touch touch,
                               Site site);

private:
  /// The times at which the loop and its present iteration began.
  struct Loop {
    uint32_t start, iteration;
  };
  struct Stamp {
    uint32_t time = 0;
    Site site = 0;
  };

  llvm::SmallVector<Loop> loops;
  uint32_t time = 0;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, std::array<Stamp, 3>> touched;
  llvm::DenseMap<uint32_t, uint32_t> renewedAt;
};

} // namespace vksmith::reference
