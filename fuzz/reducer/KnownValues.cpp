#include "fuzz/reducer/KnownValues.h"

#include "support/Debug.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

namespace vksmith::reducer {

using namespace mlir;

/// Copies the ops that compute `value`. False if they are more than arithmetic on constants.
static bool copyArithmetic(OpBuilder &builder, Value value, IRMapping &copies, unsigned depth = 0) {
  // In a block that nothing reaches, a value may be computed from itself.
  constexpr unsigned kMaxDepth = 256;
  if (copies.contains(value))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxDepth || op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      isa<BaseMemRefType>(value.getType()))
    return false;
  for (Value operand : op->getOperands())
    if (!copyArithmetic(builder, operand, copies, depth + 1))
      return false;
  builder.clone(*op, copies);
  return true;
}

KnownValues::KnownValues(ModuleOp program, bool mayRun) : program(program) {
  if (!mayRun)
    uniform.emplace();
}

TypedAttr KnownValues::constantFor(Value value) {
  Attribute constant;
  if (matchPattern(value, m_Constant(&constant)))
    return dyn_cast<TypedAttr>(constant);
  if (!uniform) {
    uniform = reference::findUniformValues(program);
    VKSMITH_LOG("reducer", "the reference knows " << uniform->size() << " values");
  }
  return uniform->lookup(value);
}

std::optional<int64_t> integerIn(Attribute constant) {
  auto integer = dyn_cast_or_null<IntegerAttr>(constant);
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

std::optional<int64_t> hostIntegerOf(Value value) {
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return integerIn(constant);
  Location loc = value.getLoc();
  OwningOpRef<ModuleOp> program = ModuleOp::create(loc);
  auto builder = OpBuilder::atBlockEnd(program->getBody());
  auto main = func::FuncOp::create(builder, loc, "main", builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(main.addEntryBlock());
  IRMapping copies;
  if (!copyArithmetic(builder, value, copies))
    return std::nullopt;
  func::ReturnOp::create(builder, loc);
  return integerIn(reference::findUniformValues(*program).lookup(copies.lookup(value)));
}

} // namespace vksmith::reducer
