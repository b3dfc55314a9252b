#include "lowering/Rewriting.h"

#include "mlir/Dialect/SCF/Transforms/Patterns.h"

namespace vksmith::lowering {
namespace {

constexpr StringLiteral kFinal = "vksmith.final";

void expandBlock(Block &block, function_ref<Expansion(Operation *, Emitter &)> expand) {
  for (Operation *op = block.empty() ? nullptr : &block.front(); op;) {
    Operation *previous = op->getPrevNode();
    OpBuilder builder(op);
    Emitter emit(builder, op->getLoc());
    if (Expansion results = op->getDiscardableAttr(kFinal) ? std::nullopt : expand(op, emit)) {
      op->replaceAllUsesWith(*results);
      op->erase();
      op = previous ? previous->getNextNode() : &block.front();
      continue;
    }
    expandOps(op, expand);
    op = op->getNextNode();
  }
}

class SplitPattern : public ConversionPattern {
public:
  SplitPattern(const TypeConverter &types, MLIRContext *context,
               function_ref<SplitResults(const Split &)> rewrite)
      : ConversionPattern(types, MatchAnyOpTypeTag(), 0, context), rewriteOp(rewrite) {
    setHasBoundedRewriteRecursion();
    setDebugName("vksmith-split");
  }

  LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                ConversionPatternRewriter &rewriter) const override {
    Emitter emit(rewriter, op->getLoc());
    rewriter.replaceOpWithMultiple(op, rewriteOp({op, emit, operands}));
    return success();
  }

private:
  function_ref<SplitResults(const Split &)> rewriteOp;
};

} // namespace

void expandOps(Operation *root, function_ref<Expansion(Operation *, Emitter &)> expand) {
  for (Region &region : root->getRegions())
    for (Block &block : region)
      expandBlock(block, expand);
}

Expr markFinal(Expr result) {
  Value(result).getDefiningOp()->setDiscardableAttr(kFinal, result.emitter().builder.getUnitAttr());
  return result;
}

void clearFinalMarks(Operation *root) {
  root->walk([](Operation *op) { op->removeDiscardableAttr(kFinal); });
}

ValueRange Split::operator[](Value operand) const {
  return operandParts[llvm::find(op->getOperands(), operand) - op->operand_begin()];
}

LogicalResult splitValues(Operation *root, const TypeConverter &types,
                          function_ref<SplitResults(const Split &)> rewrite,
                          function_ref<bool(Operation *)> isSplit) {
  ConversionTarget target(*root->getContext());
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return isSplit ? !isSplit(op) : types.isLegal(op); });
  RewritePatternSet patterns(root->getContext());
  scf::populateSCFStructuralTypeConversionsAndLegality(types, patterns, target);
  patterns.add<SplitPattern>(types, root->getContext(), rewrite);
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(root, target, std::move(patterns), config);
}

} // namespace vksmith::lowering
