// The usual kinds of choice.
#pragma once

#include "fuzz/generator/Generator.h"
#include "support/Debug.h"

#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

namespace vksmith::generator {

/// C++ leaves the order of a call's arguments open, so no two arguments of one call may both make
/// a choice or emit an op. Braced lists are ordered, which is why `Pieces` is one.
class Dice {
public:
  explicit Dice(Choices &choices) : choices(choices) {}

  int below(int64_t count) { return static_cast<int>(choices.below(count)); }
  /// Both ends are included.
  int between(int64_t low, int64_t high) { return static_cast<int>(low + below(high - low + 1)); }
  bool chance(int percent) { return below(100) >= 100 - percent; }
  /// `chance`, but one of 0 or 100 takes nothing from the stream.
  bool perhaps(int percent) { return percent >= 100 || (percent > 0 && chance(percent)); }
  uint64_t bits(unsigned count) {
    return count == 64 ? choices.below(UINT64_MAX) : choices.below(uint64_t{1} << count);
  }
  Choices fork() { return choices.fork(); }
  /// Draws on `gene` for as long as the result lives.
  llvm::SaveAndRestore<Choices> follow(const Gene &gene) { return {choices, Choices(gene)}; }

  template <typename T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(std::ssize(items))];
  }
  template <typename Range>
  auto pick(const Range &items) {
    VKSMITH_ASSERT(std::ssize(items) > 0, "there is something to pick");
    return items[below(std::ssize(items))];
  }
  /// `pick`, but a lone item takes nothing from the stream.
  template <typename T>
  T oneOf(const std::vector<T> &items) {
    return items.size() == 1 ? items.front() : pick(items);
  }
  std::vector<int64_t> permutation(int64_t count) {
    std::vector<int64_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int64_t i = 0; i < count; ++i)
      std::swap(order[i], order[between(i, count - 1)]);
    return order;
  }

private:
  Choices &choices;
};

} // namespace vksmith::generator
