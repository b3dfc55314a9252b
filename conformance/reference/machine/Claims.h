// What one thread has touched of the buffers that a launch writes, while its blocks run on several.
// A cell belongs to the first thread that comes, so no two ever share one.
#pragma once

#include "conformance/reference/machine/Buffer.h"

#include <atomic>
#include <deque>

namespace vksmith::reference {

/// Thrown where the outcome could depend on how blocks were dealt to threads.
struct MustRunInTurn {};

class Claims {
public:
  /// `thread` counts from 1.
  Claims(Ranges &ranges, uint16_t thread) : ranges(ranges), thread(thread) {}

  void claim(Buffer &buffer, uint64_t cell) {
    std::atomic_ref owner(buffer.claimedBy[cell]);
    uint16_t known = owner.load(std::memory_order_relaxed);
    if (known == thread)
      return;
    if (known != 0 || !owner.compare_exchange_strong(known, thread, std::memory_order_relaxed))
      throw MustRunInTurn();
    before.push_back({&buffer.cells[cell], buffer.cells[cell], &buffer.shadows[cell]});
    if (Shadow &shadow = buffer.shadows[cell]; shadow.write.site || shadow.reads.first.site)
      shadowsBefore.emplace_back(&shadow, shadow);
    ranges.adopt(buffer.cells[cell]);
  }

  void undo() const {
    for (const auto &[cell, value, shadow] : before) {
      *cell = value;
      *shadow = {};
    }
    for (const auto &[shadow, value] : shadowsBefore)
      *shadow = value;
  }

private:
  struct Claimed {
    Cell *cell;
    Cell value;
    Shadow *shadow;
  };

  Ranges &ranges;
  uint16_t thread;
  std::deque<Claimed> before;
  std::vector<std::pair<Shadow *, Shadow>> shadowsBefore;
};

} // namespace vksmith::reference
