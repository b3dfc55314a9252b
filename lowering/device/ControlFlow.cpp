// Reduces all control flow to scf.if and scf.while in one function.
#include "lowering/Workarounds.h"
#include "lowering/device/Lives.h"
#include "support/AnyOp.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/RegionUtils.h"

namespace vksmith::lowering {
namespace {

/// Inlining can grow a program exponentially.
constexpr int64_t kMaxInlinedOps = 1'000'000;

void lowerAffine(KernelModule &kernel) {
  MLIRContext *context = kernel.module.getContext();
  auto isAffine = [](Operation *op) { return isa<affine::AffineDialect>(op->getDialect()); };
  if (!anyOpIn(kernel.module, isAffine))
    return;
  RewritePatternSet patterns(context);
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return !isa<affine::AffineDialect>(op->getDialect()) ||
           isa<affine::AffineLinearizeIndexOp, affine::AffineDelinearizeIndexOp>(op);
  });
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(applyPartialConversion(kernel.module, target, std::move(patterns), config)))
    kernel.refuse(kernel.function) << "its affine ops have no lowering";
}

Values materialize(Emitter &emit, ArrayRef<OpFoldResult> indices) {
  return llvm::map_to_vector(indices, [&](OpFoldResult index) -> Value {
    auto value = dyn_cast<Value>(index);
    return value ? value : emit.index(cast<IntegerAttr>(cast<Attribute>(index)).getInt());
  });
}

// Upstream expands these two through folders, and so at 64 bits.
Expansion expandLinearize(affine::AffineLinearizeIndexOp op, Emitter &emit) {
  Values basis = materialize(emit, op.getEffectiveBasis());
  Expr linear = emit(op.getMultiIndex().front());
  for (auto [index, size] : llvm::zip(op.getMultiIndex().drop_front(), basis))
    linear = linear * size + index;
  return expandTo(linear);
}

Expansion expandDelinearize(affine::AffineDelinearizeIndexOp op, Emitter &emit) {
  Values indices;
  Expr rest = emit(op.getLinearIndex());
  for (Values basis = materialize(emit, op.getEffectiveBasis());
       Value size : llvm::reverse(basis)) {
    Expr quotient = rest.apply<arith::FloorDivSIOp>(size);
    indices.insert(indices.begin(), rest - quotient * size);
    rest = quotient;
  }
  indices.insert(indices.begin(), rest);
  return indices;
}

Values poisonOf(Emitter &emit, TypeRange types) {
  return llvm::map_to_vector(types,
                             [&](Type type) -> Value { return emit.create<ub::PoisonOp>(type); });
}

/// Ends a path that no defined execution takes, in the way that its region ends.
Operation *createDeadEnd(Emitter &emit, Region &region) {
  Operation *parent = region.getParentOp();
  auto function = dyn_cast<FunctionOpInterface>(parent);
  Values results = poisonOf(emit, function ? TypeRange(function.getResultTypes())
                                           : TypeRange(parent->getResultTypes()));
  if (isa<func::FuncOp>(parent))
    return emit.create<func::ReturnOp>(results);
  if (isa<gpu::AllReduceOp>(parent))
    return emit.create<gpu::YieldOp>(results);
  if (function)
    return emit.create<gpu::ReturnOp>(results);
  return emit.create<scf::YieldOp>(results);
}

struct GraphLifter : ControlFlowToSCFTransformation {
  FailureOr<Operation *> createUnreachableTerminator(Location location, OpBuilder &builder,
                                                     Region &region) override {
    Emitter emit(builder, location);
    return createDeadEnd(emit, region);
  }
};

/// Lifting turns a switch's flag into an index, which would lose half of an i64.
void numberCases(cf::SwitchOp op) {
  OpBuilder builder(op);
  Emitter emit(builder, op.getLoc());
  SmallVector<int32_t> numbers;
  Expr chosen = emit.i32(-1);
  if (std::optional<DenseIntElementsAttr> cases = op.getCaseValues()) {
    for (const APInt &value : cases->getValues<APInt>()) {
      chosen = emit(op.getFlag()).eq(value.getSExtValue()).select(numbers.size(), chosen);
      numbers.push_back(static_cast<int32_t>(numbers.size()));
    }
    op.setCaseValuesAttr(builder.getI32VectorAttr(numbers));
  }
  op.getFlagMutable().assign(chosen);
}

void liftGraphs(KernelModule &kernel) {
  SmallVector<Region *> graphs;
  kernel.module.walk([&](Operation *op) {
    if (auto choice = dyn_cast<cf::SwitchOp>(op);
        choice && widthOf(choice.getFlag().getType()) > 32)
      numberCases(choice);
    for (Region &region : op->getRegions())
      if (!region.empty() && !region.hasOneBlock())
        graphs.push_back(&region);
    if (isa<ub::UnreachableOp>(op)) {
      OpBuilder builder(op);
      Emitter emit(builder, op->getLoc());
      createDeadEnd(emit, *op->getParentRegion());
      op->erase();
    }
  });
  // Inner regions come first, so erasing dead blocks cannot take a region still to come.
  for (Region *region : graphs) {
    IRRewriter rewriter(region->getContext());
    static_cast<void>(eraseUnreachableBlocks(rewriter, *region));
    DominanceInfo dominance;
    GraphLifter lifter;
    if (failed(transformCFGToSCF(*region, lifter, dominance)) || !region->hasOneBlock())
      kernel.refuse(region->getParentOp()) << "its control flow cannot be made structured";
  }
}

/// Runs `body` for each value from `lower` up to `upper`, and never lets the counter wrap.
Values emitCountedLoop(Expr lower, Value upper, Value step, bool isUnsigned, ValueRange initial,
                       function_ref<Values(Value, ValueRange)> body) {
  Emitter &emit = lower.emitter();
  std::optional<int64_t> knownStep = getConstantIntValue(step),
                         knownUpper = getConstantIntValue(upper);
  // The plain form is the one that drivers know how to unroll.
  int64_t largest = llvm::maxIntN(lower.width());
  bool cannotWrap = knownStep == 1 || (knownStep > 0 && knownUpper >= 0 && knownStep <= largest &&
                                       knownUpper <= largest - knownStep.value_or(0));
  Values state = {lower};
  llvm::append_range(state, initial);
  Exprs last = emit.loop(
      state, [&](Exprs now) { return isUnsigned ? now[0].ult(upper) : now[0].slt(upper); },
      [&](Exprs now) {
        Values next = body(now[0], Values(now.begin() + 1, now.end()));
        Expr counter = now[0] + step;
        if (!cannotWrap)
          counter = emit(step).ult(emit(upper) - now[0]).select(counter, upper);
        next.insert(next.begin(), counter);
        return next;
      });
  return {last.begin() + 1, last.end()};
}

Expansion expandFor(scf::ForOp op, Emitter &emit) {
  return emitCountedLoop(emit(op.getLowerBound()), op.getUpperBound(), op.getStep(),
                         op.getUnsignedCmp(), op.getInitArgs(),
                         [&](Value counter, ValueRange state) {
                           Values arguments = {counter};
                           llvm::append_range(arguments, state);
                           return emit.inlineCopy(*op.getBody(), arguments);
                         });
}

/// For workaround::kCarryLoopResults: results that the condition computes become state, at the cost
/// of one more test.
Expansion carryResults(scf::WhileOp op, Emitter &emit) {
  auto isComputed = [&](Value result) {
    return result.getDefiningOp() && result.getParentBlock() == op.getBeforeBody();
  };
  if (llvm::none_of(op.getConditionOp().getArgs(), isComputed))
    return std::nullopt;
  // The operands of scf.condition, then those of the loop.
  Values state = {emit.boolean(true)};
  llvm::append_range(state, poisonOf(emit, op.getResultTypes()));
  size_t firstOperand = state.size();
  llvm::append_range(state, op.getInits());
  Exprs last = emit.loop(
      state, [](Exprs now) { return now[0]; },
      [&](Exprs now) {
        Values operands(now.begin() + firstOperand, now.end());
        Values next = emit.inlineCopy(*op.getBeforeBody(), operands);
        next.append(emit.ifElse(
            next[0], op.getInits().getTypes(),
            [&] { return emit.inlineCopy(*op.getAfterBody(), ValueRange(next).drop_front()); },
            [&] { return operands; }));
        return next;
      });
  return Values(last.begin() + 1, last.begin() + firstOperand);
}

struct ParallelLoop {
  Values lower, upper, steps;
  Block *body;

  Values emitNest(Emitter &emit, const Values &counters, ValueRange totals) {
    if (size_t dim = counters.size(); dim < lower.size())
      return emitCountedLoop(emit(lower[dim]), upper[dim], steps[dim], false, totals,
                             [&](Value counter, ValueRange state) {
                               Values inner = counters;
                               inner.push_back(counter);
                               return emitNest(emit, inner, state);
                             });
    Values next = emit.inlineCopy(*body, counters);
    for (auto [i, value] : llvm::enumerate(next))
      value = emit.inlineCopy(body->back().getRegion(i).front(), {totals[i], value})[0];
    return next;
  }
};

/// One scf.if after another rather than inside another, since SPIR-V limits nesting.
Values emitSwitch(scf::IndexSwitchOp op, Emitter &emit) {
  Values results = poisonOf(emit, op.getResultTypes());
  auto runIf = [&](Value condition, Block &block) {
    results = emit.ifElse(
        condition, op.getResultTypes(), [&] { return emit.inlineCopy(block, {}); },
        [&] { return results; });
  };
  Expr anyMatched = emit.boolean(false);
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    Expr matches = emit(op.getArg()).eq(value);
    runIf(matches, region.front());
    anyMatched = anyMatched | matches;
  }
  runIf(~anyMatched, op.getDefaultBlock());
  return results;
}

/// The function's size once all calls are inlined. Refuses recursion and missing bodies.
int64_t inlinedSize(KernelModule &kernel, Operation *function,
                    DenseMap<Operation *, int64_t> &sizes) {
  constexpr int64_t kInProgress = -1;
  sizes[function] = kInProgress;
  int64_t size = 0;
  function->walk([&](Operation *op) {
    ++size;
    auto call = dyn_cast<func::CallOp>(op);
    if (!call)
      return;
    auto callee = kernel.module.lookupSymbol<func::FuncOp>(call.getCalleeAttr());
    if (!callee || callee.isExternal())
      kernel.refuse(op) << "the function " << call.getCalleeAttr() << " has no body";
    else if (sizes.lookup(callee) == kInProgress)
      kernel.refuse(op) << "Vulkan does not allow recursion";
    else
      size += sizes.contains(callee) ? sizes[callee] : inlinedSize(kernel, callee, sizes);
    if (size > kMaxInlinedOps && !kernel.wasRefused())
      kernel.refuse(op) << "with its calls inlined, the kernel passes " << kMaxInlinedOps << " ops";
  });
  return sizes[function] = std::min(size, kMaxInlinedOps);
}

Expansion expandStructured(KernelModule &kernel, Operation *op, Emitter &emit) {
  return TypeSwitch<Operation *, Expansion>(op)
      .Case([&](scf::ForOp loop) { return expandFor(loop, emit); })
      .Case([&](scf::WhileOp loop) {
        return kernel.module->hasAttr(workaround::attributeFor(workaround::kCarryLoopResults))
                   ? carryResults(loop, emit)
                   : std::nullopt;
      })
      .Case([&](scf::IndexSwitchOp choice) { return emitSwitch(choice, emit); })
      .Case([&](scf::ParallelOp loop) {
        return ParallelLoop{loop.getLowerBound(), loop.getUpperBound(), loop.getStep(),
                            loop.getBody()}
            .emitNest(emit, {}, loop.getInitVals());
      })
      .Case([&](scf::ForallOp loop) {
        return ParallelLoop{materialize(emit, loop.getMixedLowerBound()),
                            materialize(emit, loop.getMixedUpperBound()),
                            materialize(emit, loop.getMixedStep()), loop.getBody()}
            .emitNest(emit, {}, {});
      })
      .Case<scf::ExecuteRegionOp, memref::AllocaScopeOp>(
          [&](Operation *scope) { return emit.inlineCopy(scope->getRegion(0).front(), {}); })
      .Case([&](func::CallOp call) {
        auto callee = kernel.module.lookupSymbol<func::FuncOp>(call.getCalleeAttr());
        return emit.inlineCopy(callee.front(), call.getOperands());
      })
      .Case([&](affine::AffineLinearizeIndexOp index) { return expandLinearize(index, emit); })
      .Case([&](affine::AffineDelinearizeIndexOp index) { return expandDelinearize(index, emit); })
      .Default([](Operation *) { return std::nullopt; });
}

} // namespace

void structureControlFlow(KernelModule &kernel) {
  DenseMap<Operation *, int64_t> sizes;
  inlinedSize(kernel, kernel.function, sizes);
  lowerAffine(kernel);
  liftGraphs(kernel);
  if (kernel.wasRefused())
    return;
  expandOps(kernel.function,
            [&](Operation *op, Emitter &emit) { return expandStructured(kernel, op, emit); });
  for (func::FuncOp helper : llvm::make_early_inc_range(kernel.module.getOps<func::FuncOp>()))
    helper.erase();
  separateLives(kernel);
}

} // namespace vksmith::lowering
