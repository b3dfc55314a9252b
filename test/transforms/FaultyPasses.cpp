// A pass plugin whose one pass mistreats each arith.addi, in the way that its option names.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <csignal>
#include <unistd.h>

namespace {

using namespace mlir;

struct MistreatSum : OpRewritePattern<arith::AddIOp> {
  MistreatSum(MLIRContext *context, std::string fault)
      : OpRewritePattern(context), fault(std::move(fault)) {}

  LogicalResult matchAndRewrite(arith::AddIOp sum, PatternRewriter &rewriter) const override {
    if (!sum.getType().isInteger(32) || sum.getOverflowFlags() != arith::IntegerOverflowFlags::none)
      return failure();
    if (fault == "subtract") {
      rewriter.replaceOpWithNewOp<arith::SubIOp>(sum, sum.getLhs(), sum.getRhs());
    } else if (fault == "no-wrap") {
      rewriter.modifyOpInPlace(sum,
                               [&] { sum.setOverflowFlags(arith::IntegerOverflowFlags::nsw); });
    } else if (fault == "wrong-type") {
      rewriter.modifyOpInPlace(sum, [&] { sum.getResult().setType(rewriter.getI16Type()); });
    } else if (fault == "crash") {
      std::ignore = std::raise(SIGSEGV);
    } else if (fault == "hang") {
      pause();
    }
    return success();
  }

  std::string fault;
};

struct FaultyPass : PassWrapper<FaultyPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPass)
  FaultyPass() = default;
  FaultyPass(const FaultyPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "faulty"; }

  void runOnOperation() override {
    if (fault == "decline") {
      getOperation()->emitError("not today");
      return signalPassFailure();
    }
    RewritePatternSet patterns(&getContext());
    patterns.add<MistreatSum>(&getContext(), fault);
    std::ignore = applyPatternsGreedily(getOperation(), std::move(patterns));
  }

  Option<std::string> fault{*this, "fault"};
};

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "faulty", "1", [] { PassRegistration<FaultyPass>(); }};
}
