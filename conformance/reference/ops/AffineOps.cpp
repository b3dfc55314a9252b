// The affine dialect, interpreted directly.
#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

namespace vksmith::reference {
namespace {

using namespace affine;

void requirePositive(Translator &t, Reg divisor, Fault fault) {
  t.perform([=](SimtMachine &machine, Lane lane) {
    const Cell &cell = machine.usable(machine.at(divisor, lane), lane, "as a divisor");
    if (signedOf(cell.bits, machine.indexWidth()) <= 0)
      machine.undefined(lane, "divides by a number that is not positive", fault);
  });
}

Reg divide(Translator &t, AffineExprKind kind, Reg dividend, Reg divisor) {
  requirePositive(t, divisor, Fault::Undocumented);
  auto function = [kind, width = t.indexWidth](uint64_t bits, uint64_t positive) {
    int64_t a = signedOf(bits, width), b = positive;
    if (kind == AffineExprKind::Mod)
      return a % b + (a % b < 0 ? b : 0);
    return kind == AffineExprKind::FloorDiv ? a / b - (a % b < 0) : a / b + (a % b > 0);
  };
  return t.compute(t.indexWidth, function, dividend, divisor);
}

void watchForOverflow(Translator &t, bool isSum, Reg left, Reg right) {
  t.perform([=, width = t.indexWidth](SimtMachine &machine, Lane lane) {
    int64_t a = signedOf(machine.at(left, lane).bits, width),
            b = signedOf(machine.at(right, lane).bits, width), result = 0;
    if ((isSum ? llvm::AddOverflow(a, b, result) : llvm::MulOverflow(a, b, result)) ||
        !llvm::isIntN(width, result))
      machine.world.overflowed = machine.site;
  });
}

Reg evaluate(Translator &t, AffineExpr expr, ArrayRef<Reg> operands, unsigned dimensions) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return t.index(constant.getValue());
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return operands[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[dimensions + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Reg a = evaluate(t, binary.getLHS(), operands, dimensions);
  Reg b = evaluate(t, binary.getRHS(), operands, dimensions);
  bool isSum = expr.getKind() == AffineExprKind::Add;
  if (!isSum && expr.getKind() != AffineExprKind::Mul)
    return divide(t, expr.getKind(), a, b);
  if (t.world.followsMlirAlone())
    watchForOverflow(t, isSum, a, b);
  return isSum ? t.add(a, b) : t.multiply(a, b);
}

Regs evaluate(Translator &t, AffineMap map, ValueRange operands) {
  Regs inputs = t.regs(operands), results;
  for (AffineExpr expr : map.getResults())
    results.push_back(evaluate(t, expr, inputs, map.getNumDims()));
  return results;
}

Reg extreme(Translator &t, Operator op, AffineMap map, ValueRange operands) {
  Regs results = evaluate(t, map, operands);
  if (results.empty())
    t.unsupported("has a map with no result");
  return results.size() == 1 ? results[0] : emitCombine(t, {op, {t.indexWidth}}, results);
}

void apply(Translator &t, AffineApplyOp op) {
  t.bind(op.getResult(), evaluate(t, op.getMap(), op.getMapOperands()));
}

void minimum(Translator &t, AffineMinOp op) {
  t.bind(op.getResult(), extreme(t, Operator::MinSigned, op.getMap(), op.getOperands()));
}

void maximum(Translator &t, AffineMaxOp op) {
  t.bind(op.getResult(), extreme(t, Operator::MaxSigned, op.getMap(), op.getOperands()));
}

LoopBounds boundsOf(Translator &t, AffineMap lower, AffineMap upper, int64_t step,
                    std::pair<ValueRange, ValueRange> operands) {
  return {extreme(t, Operator::MaxSigned, lower, operands.first),
          extreme(t, Operator::MinSigned, upper, operands.second), t.index(step), t.indexWidth};
}

void forLoop(Translator &t, AffineForOp op) {
  LoopBounds bounds = boundsOf(t, op.getLowerBoundMap(), op.getUpperBoundMap(), op.getStepAsInt(),
                               std::pair(op.getLowerBoundOperands(), op.getUpperBoundOperands()));
  t.bind(op.getResults(), emitLoops(t, bounds, t.regs(op.getInits()), [&](ArrayRef<Reg> in) {
           return t.inlineRegion(op.getRegion(), in);
         }));
}

Reg identityOf(Translator &t, const Combiner &combiner) {
  auto number = [&](double value) {
    return t.constant(floats::fromDouble(combiner.type.format, value).bits);
  };
  if (!combiner.type.isFloat || combiner.op == Operator::Multiply)
    return t.produce([=](SimtMachine &machine, Lane) { return *combiner.neutral(machine); });
  if (combiner.op == Operator::Minimum || combiner.op == Operator::Maximum)
    return number(combiner.op == Operator::Minimum ? INFINITY : -INFINITY);
  return number(combiner.op == Operator::Add ? 0 : NAN);
}

void parallelLoop(Translator &t, AffineParallelOp op) {
  SmallVector<LoopBounds> loops;
  for (auto [index, step] : llvm::enumerate(op.getSteps()))
    loops.push_back(boundsOf(t, op.getLowerBoundMap(index), op.getUpperBoundMap(index), step,
                             std::pair(op.getLowerBoundsOperands(), op.getUpperBoundsOperands())));
  SmallVector<Combiner> combiners;
  Regs initial;
  for (auto [kind, type] : llvm::zip(op.getReductions(), op.getResultTypes())) {
    StringRef name = stringifyEnum(cast<arith::AtomicRMWKindAttr>(kind).getValue());
    combiners.append(t.registerCount(type), combinerNamed(t, name, t.scalarOf(type)));
    initial.resize(combiners.size(), identityOf(t, combiners.back()));
  }
  t.bind(op.getResults(), emitParallelLoops(t, loops, initial, [&](ArrayRef<Reg> in) {
           Regs terms = t.inlineRegion(op.getRegion(), in.take_front(loops.size()));
           for (auto [term, total, combiner] :
                llvm::zip(terms, in.drop_front(loops.size()), combiners))
             term = emitCombine(t, combiner, {total, term});
           return terms;
         }));
}

void ifElse(Translator &t, AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Regs operands = t.regs(op.getOperands());
  Reg holds = t.constant(1);
  for (auto [expr, isEquality] : llvm::zip(set.getConstraints(), set.getEqFlags())) {
    Reg value = evaluate(t, expr, operands, set.getNumDims());
    holds = t.both(holds, isEquality ? t.isEqual(value, t.index(0)) : t.isLess(t.index(-1), value));
  }
  emitIf(t, op, holds);
}

template <typename LoadOp>
void loadValue(Translator &t, LoadOp op) {
  t.bind(op.getResult(),
         loadVector(t, op.getMemRef(), evaluate(t, op.getAffineMap(), op.getMapOperands()),
                    shapeOf(op.getResult())));
}

template <typename StoreOp>
void storeValue(Translator &t, StoreOp op) {
  storeVector(t, op.getMemRef(), evaluate(t, op.getAffineMap(), op.getMapOperands()),
              op.getValueToStore());
}

/// `high` times `size` plus `low`. Poison if that overflows as a signed index.
Reg appendDigit(Translator &t, Reg high, Reg size, Reg low) {
  auto function = [width = t.indexWidth](uint64_t a, uint64_t b, uint64_t c) {
    int64_t product = 0, sum = 0;
    bool overflows = llvm::MulOverflow(signedOf(a, width), signedOf(b, width), product) ||
                     llvm::AddOverflow(product, signedOf(c, width), sum) ||
                     !llvm::isIntN(width, product) || !llvm::isIntN(width, sum);
    return overflows ? Bits() : Bits(sum);
  };
  return t.compute(t.indexWidth, function, high, size, low);
}

void linearize(Translator &t, AffineLinearizeIndexOp op) {
  Regs indices = t.regs(op.getMultiIndex()), basis = t.indices(op.getMixedBasis());
  size_t unbounded = indices.size() - basis.size();
  Reg result = unbounded ? indices.front() : t.index(0);
  bool isOutermost = !unbounded;
  for (auto [index, size] : llvm::zip(ArrayRef(indices).drop_front(unbounded), basis)) {
    // The outermost index alone may be negative.
    auto inRange = [isOutermost, width = t.indexWidth](uint64_t value, uint64_t bound) {
      int64_t number = signedOf(value, width), limit = signedOf(bound, width);
      return limit >= 0 && number < limit && (isOutermost || number >= 0) ? value : Bits();
    };
    Reg term = op.getDisjoint() ? t.compute(t.indexWidth, inRange, index, size) : index;
    result = appendDigit(t, result, size, term);
    isOutermost = false;
  }
  t.bind(op.getResult(), result);
}

void delinearize(Translator &t, AffineDelinearizeIndexOp op) {
  Regs basis = t.indices(op.getMixedBasis()), results(op.getNumResults());
  Reg product = t.index(1);
  for (Reg size : basis) {
    requirePositive(t, size, Fault::Other);
    product = appendDigit(t, product, size, t.index(0));
  }
  t.perform([=](SimtMachine &machine, Lane lane) {
    if (machine.at(product, lane).isUnusable())
      machine.undefined(lane, "has a basis whose product overflows an index", Fault::Undocumented);
  });
  Reg rest = t.reg(op.getLinearIndex());
  for (size_t index = results.size(); index-- > 1; basis.pop_back()) {
    results[index] = divide(t, AffineExprKind::Mod, rest, basis.back());
    rest = divide(t, AffineExprKind::FloorDiv, rest, basis.back());
  }
  if (!results.empty())
    results.front() = rest;
  t.bind(op.getResults(), results);
}

} // namespace

Regs evaluateMap(Translator &t, AffineMap map, ValueRange operands) {
  return evaluate(t, map, operands);
}

void addAffineOps(Handlers &handlers) {
  handlers.add(apply, minimum, maximum, forLoop, parallelLoop, ifElse, loadValue<AffineLoadOp>,
               loadValue<AffineVectorLoadOp>, storeValue<AffineStoreOp>,
               storeValue<AffineVectorStoreOp>, linearize, delinearize);
}

} // namespace vksmith::reference
