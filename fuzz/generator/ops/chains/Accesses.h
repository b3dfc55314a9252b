// Loads and stores of every kind on a window, which often return to the same place.
#pragma once

#include "fuzz/generator/ops/chains/Arrays.h"

namespace vksmith::generator {

class Accessor {
public:
  Accessor(KernelBuilder &k, Window window);
  /// One read, whose result is shown, or one write of tame values.
  void touch();
  /// The same, with scalars and constant indices alone.
  void touchByName();

private:
  /// Where a vector lies in the window.
  struct Place {
    Values indices;
    Shape shape;
    /// For a transfer. A mask has the memory's order of axes, not the vector's.
    std::string attributes = {};
    Shape maskShape = {};
  };

  Place drawContiguous(int64_t rank);
  Place drawTransfer(bool mayBroadcast);
  const Place &again(std::optional<Place> &last, llvm::function_ref<Place()> draw);
  void scalar(bool reads);
  void contiguous(bool reads);
  void masked(bool reads);
  void indexed(bool reads);
  void transfer(bool reads);
  void copy(bool reads);
  void query();
  void show(const Value &value);

  KernelBuilder &k;
  Dice &dice = k.dice;
  const Window window;
  const Memory &memory = window.memory;
  const Shape sizes = window.shape();
  void (Accessor::*lastForm)(bool) = nullptr;
  std::optional<Place> lastScalar, lastRun, lastTransfer;
};

} // namespace vksmith::generator
