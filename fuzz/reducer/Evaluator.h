// Works out the values that are the same in every thread, without MLIR's folders.
#pragma once

#include "fuzz/reducer/Kernel.h"

namespace vksmith::reducer {

/// One element of a vector, counted in row-major order. A scalar has the one lane 0.
struct Lane {
  Value value;
  int64_t index = 0;
};

int64_t laneCountOf(Type type);

/// Follows a lane back through the ops that only move elements.
Lane originOf(Lane lane);

/// An op whose one result is a function of the same lane of each operand.
bool isLanewise(Operation *op);

/// What a thread or block id, or a launch size, means. A global id has its block's axis.
struct LaunchQuery {
  enum class Kind : uint8_t { Id, GlobalId, Size };
  Kind kind;
  unsigned axis;
};
std::optional<LaunchQuery> launchQueryOf(Value value);

/// The answers are only proposals, since the predicate judges each program made from them. So it
/// may overlook that the host, or an earlier launch, changed a buffer.
class Evaluator {
public:
  explicit Evaluator(Kernel kernel) : kernel(kernel) {}

  /// Null if unknown.
  TypedAttr constantFor(Value value);
  std::optional<int64_t> integerOf(Value value);
  std::optional<int64_t> sizeOf(unsigned axis) { return integerOf(kernel.size(axis).get()); }
  /// The row-major position that `indices` name in a memref of static shape.
  std::optional<int64_t> positionIn(Value buffer, ValueRange indices);

private:
  /// An index has 32 bits, as on the device.
  std::optional<APInt> bitsOf(Lane lane);
  std::optional<APInt> compute(Lane lane);
  std::optional<APInt> answer(LaunchQuery query);
  std::optional<APInt> load(Value buffer, ValueRange indices, int64_t offset);

  Kernel kernel;
  DenseMap<Value, DenseElementsAttr> inputs;
  DenseMap<std::pair<Value, int64_t>, std::optional<APInt>> known;
};

} // namespace vksmith::reducer
