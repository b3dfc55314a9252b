#include "lowering/device/Corrections.h"

#include "lowering/Emitter.h"
#include "lowering/Workarounds.h"

namespace vksmith::lowering {
namespace {

/// Upstream drops fastmath, which leaves a driver free to fuse and reassociate everything.
template <typename Op, typename SpirvOp>
struct PinnedFloatOp : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;

  LogicalResult matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    constexpr auto kAllowsRewrites = arith::FastMathFlags::contract | arith::FastMathFlags::reassoc;
    bool isPinned = !arith::bitEnumContainsAny(
        op.getFastmathAttr() ? op.getFastmathAttr().getValue() : arith::FastMathFlags::none,
        kAllowsRewrites);
    auto converted = SpirvOp::create(rewriter, op.getLoc(), op.getType(), adaptor.getOperands());
    if (isPinned)
      converted->setAttr("no_contraction", rewriter.getUnitAttr());
    rewriter.replaceOp(op, converted);
    return success();
  }
};

/// Upstream's barrier orders workgroup memory but not buffers.
struct FullBarrier : OpConversionPattern<gpu::BarrierOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(gpu::BarrierOp op, OpAdaptor,
                                ConversionPatternRewriter &rewriter) const override {
    using Semantics = spirv::MemorySemantics;
    rewriter.replaceOpWithNewOp<spirv::ControlBarrierOp>(
        op, spirv::Scope::Workgroup, spirv::Scope::Workgroup,
        Semantics::AcquireRelease | Semantics::WorkgroupMemory | Semantics::UniformMemory);
    return success();
  }
};

/// Upstream has no pattern for it.
struct CountOnes : OpConversionPattern<math::CtPopOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(math::CtPopOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<spirv::BitCountOp>(op, adaptor.getOperand());
    return success();
  }
};

/// For workaround::kExtendByShifts.
struct ExtendWordByShifts : OpConversionPattern<arith::ExtSIOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(arith::ExtSIOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    if (!op.getIn().getType().isInteger(32) ||
        !op->getParentOfType<gpu::GPUModuleOp>()->hasAttr(
            workaround::attributeFor(workaround::kExtendByShifts)))
      return failure();
    Emitter emit(rewriter, op.getLoc());
    Expr high = emit(adaptor.getIn()).resize(op.getType()) << 32;
    rewriter.replaceOp(op, Value(high.ashr(32)));
    return success();
  }
};

/// Upstream makes the condition region the loop's header, and a loop in there serializes to a wrong
/// OpPhi. Here header and continue block are empty, and the state lives in variables.
struct StructuredLoop : OpConversionPattern<scf::WhileOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(scf::WhileOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Emitter emit(rewriter, op.getLoc());
    auto declare = [&](TypeRange types) {
      return llvm::map_to_vector(types, [&](Type type) -> Value {
        constexpr auto kClass = spirv::StorageClass::Function;
        return emit.create<spirv::VariableOp>(spirv::PointerType::get(type, kClass), kClass,
                                              Value());
      });
    };
    auto load = [&](const Values &variables) {
      return llvm::map_to_vector(
          variables, [&](Value variable) -> Value { return emit.create<spirv::LoadOp>(variable); });
    };
    auto store = [&](const Values &variables, ValueRange values) {
      for (auto [variable, value] : llvm::zip(variables, values))
        emit.create<spirv::StoreOp>(variable, value);
    };
    Values state = declare(op.getInits().getTypes()), results = declare(op.getResultTypes());
    store(state, adaptor.getInits());
    auto loop = emit.create<spirv::LoopOp>(spirv::LoopControl::None);
    Values finalValues = load(results);

    std::array<Block *, 6> blocks;
    for (Block *&block : blocks)
      block = rewriter.createBlock(&loop.getBody(), loop.getBody().end());
    auto [entry, header, test, body, latch, merge] = blocks;
    for (auto [from, to] : {std::pair{entry, header}, {header, test}, {latch, header}}) {
      rewriter.setInsertionPointToEnd(from);
      emit.create<spirv::BranchOp>(to);
    }
    rewriter.setInsertionPointToEnd(merge);
    emit.create<spirv::MergeOp>();

    scf::ConditionOp condition = op.getConditionOp();
    scf::YieldOp yield = op.getYieldOp();
    rewriter.setInsertionPointToEnd(test);
    rewriter.mergeBlocks(op.getBeforeBody(), test, load(state));
    rewriter.setInsertionPointToEnd(test);
    store(results, condition.getArgs());
    rewriter.replaceOpWithNewOp<spirv::BranchConditionalOp>(
        condition, condition.getCondition(), body, ValueRange(), merge, ValueRange());
    rewriter.setInsertionPointToEnd(body);
    rewriter.mergeBlocks(op.getAfterBody(), body, load(results));
    rewriter.setInsertionPointToEnd(body);
    store(state, yield.getOperands());
    rewriter.replaceOpWithNewOp<spirv::BranchOp>(yield, latch);
    rewriter.replaceOp(op, finalValues);
    return success();
  }
};

} // namespace

void populateCorrections(const TypeConverter &types, RewritePatternSet &patterns) {
  constexpr unsigned kAboveUpstream = 10;
  patterns.add<
      PinnedFloatOp<arith::AddFOp, spirv::FAddOp>, PinnedFloatOp<arith::SubFOp, spirv::FSubOp>,
      PinnedFloatOp<arith::MulFOp, spirv::FMulOp>, PinnedFloatOp<arith::DivFOp, spirv::FDivOp>,
      PinnedFloatOp<arith::NegFOp, spirv::FNegateOp>,
      PinnedFloatOp<arith::ExtFOp, spirv::FConvertOp>,
      PinnedFloatOp<arith::TruncFOp, spirv::FConvertOp>, PinnedFloatOp<math::FmaOp, spirv::GLFmaOp>,
      FullBarrier, CountOnes, ExtendWordByShifts, StructuredLoop>(types, patterns.getContext(),
                                                                  kAboveUpstream);
}

} // namespace vksmith::lowering
