#include "lowering/device/Arithmetic.h"

#include "lowering/device/FloatGuards.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace vksmith::lowering {

Values rebuild(Operation *op, Emitter &emit, ValueRange operands,
               function_ref<Type(Type)> resultType) {
  OperationState state(emit.location, op->getName(), operands,
                       llvm::map_to_vector(op->getResultTypes(), resultType), op->getAttrs());
  return emit.builder.create(state)->getResults();
}

Expr raiseToMagnitude(Expr base, Expr exponent) {
  return base.emitter().loop(
      Values{base.like(1), base, exponent.apply<math::AbsIOp>()},
      [](Exprs state) { return state[2].ne(0); },
      [](Exprs state) {
        Expr product = state[0], square = state[1], rest = state[2];
        return Values{(rest & 1).ne(0).select(product * square, product), square * square,
                      rest.lshr(1)};
      })[0];
}

void expandArithmetic(KernelModule &kernel) {
  auto expand = [&](Operation *op, Emitter &emit) -> Expansion {
    if (isa<index::IndexDialect>(op->getDialect()))
      return expandIndexOp(op, emit);
    if (isa<ub::PoisonOp>(op))
      return expandTo(emit.constant(op->getResult(0).getType(), 0));
    if (!isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
        isa<arith::ConstantOp, arith::SelectOp, arith::BitcastOp>(op))
      return std::nullopt;
    if (isa<VectorType>(op->getResult(0).getType()))
      return guardFloatOp(op, emit, kernel.target);
    if (isa<FloatType>(op->getOperand(0).getType()) || isa<FloatType>(op->getResult(0).getType()))
      return expandFloatOp(op, emit, kernel);
    return expandIntegerOp(op, emit, kernel.target);
  };
  expandOps(kernel.function, expand);

  // Upstream's own expansions, now that their operands have types they are right for.
  if (containsOp<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp, math::ErfOp,
                 math::ErfcOp>(kernel.function)) {
    RewritePatternSet patterns(kernel.module.getContext());
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    populatePolynomialApproximateErfPattern(patterns);
    populatePolynomialApproximateErfcPattern(patterns);
    walkAndApplyPatterns(kernel.function, std::move(patterns));
    kernel.function.walk(leaveUnguarded);
    expandOps(kernel.function, expand);
  }
  clearFinalMarks(kernel.function);
}

} // namespace vksmith::lowering
