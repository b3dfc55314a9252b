// Splits vectors of any shape into scalars. Simple elementwise ops are then regrouped into
// SPIR-V's vectors of two to four, so that drivers still see vector arithmetic.
#include "lowering/device/Vectors.h"

namespace vksmith::lowering {
namespace {

constexpr size_t kMaxNativeLength = 4;

/// The ops that no later step rewrites, when their type is native.
bool staysVector(Operation *op, const Target &target) {
  return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::AndIOp, arith::OrIOp,
             arith::XOrIOp, arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp, arith::MaxUIOp,
             arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp, arith::NegFOp>(op) &&
         isNative(getElementTypeOrSelf(op->getResult(0)), target);
}

Value regroup(Emitter &emit, ValueRange elements) {
  auto type = VectorType::get(static_cast<int64_t>(elements.size()), elements[0].getType());
  auto first = elements[0].getDefiningOp<spirv::CompositeExtractOp>();
  bool isWhole = first && first.getComposite().getType() == type &&
                 llvm::all_of(llvm::enumerate(elements), [&](auto element) {
                   auto extract =
                       element.value().template getDefiningOp<spirv::CompositeExtractOp>();
                   return extract && extract.getComposite() == first.getComposite() &&
                          cast<IntegerAttr>(extract.getIndices()[0]).getValue() == element.index();
                 });
  if (isWhole)
    return first.getComposite();
  Value vector = emit.create<spirv::UndefOp>(type);
  for (auto [i, element] : llvm::enumerate(elements))
    vector =
        emit.create<spirv::CompositeInsertOp>(element, vector, ArrayRef(static_cast<int32_t>(i)));
  return vector;
}

class VectorSplitter {
public:
  /// With no target, every op becomes scalar ones.
  explicit VectorSplitter(const Target *target) : target(target) {}

  bool isSplit(Operation *op) const {
    auto isVector = llvm::IsaPred<VectorType>;
    return !isa<spirv::SPIRVDialect>(op->getDialect()) && !regrouped.contains(op) &&
           (llvm::any_of(op->getOperandTypes(), isVector) ||
            llvm::any_of(op->getResultTypes(), isVector));
  }

  SplitResults split(const Split &split);

private:
  SplitResults splitElementwise(const Split &split);

  const Target *target;
  DenseSet<Operation *> regrouped;
};

SplitResults VectorSplitter::splitElementwise(const Split &split) {
  Operation *op = split.op;
  Emitter &emit = split.emit;
  size_t count = ShapedType::getNumElements(shapeOf(op->getResult(0)));
  size_t groupLength = target && staysVector(op, *target) ? kMaxNativeLength : 1;
  SplitResults results(op->getNumResults());
  for (size_t start = 0; start < count; start += groupLength) {
    size_t length = std::min(groupLength, count - start);
    OperationState state(emit.location, isa<vector::FMAOp>(op) ? math::FmaOp::getOperationName()
                                                               : op->getName().getStringRef());
    state.addAttributes(op->getAttrs());
    for (auto [operand, parts] : llvm::zip(op->getOperands(), split.operandParts)) {
      if (!isa<VectorType>(operand.getType()))
        state.addOperands(parts);
      else
        state.addOperands(length == 1 ? parts[start] : regroup(emit, parts.slice(start, length)));
    }
    for (Type type : op->getResultTypes())
      state.addTypes(length == 1 ? getElementTypeOrSelf(type) : state.operands[0].getType());
    Operation *piece = emit.builder.create(state);
    if (length == 1) {
      for (auto [parts, result] : llvm::zip(results, piece->getResults()))
        parts.push_back(result);
      continue;
    }
    regrouped.insert(piece);
    for (int32_t i = 0; i < static_cast<int32_t>(length); ++i)
      results[0].push_back(
          emit.create<spirv::CompositeExtractOp>(piece->getResult(0), ArrayRef(i)));
  }
  // A shuffle's `valid` is one bit for the whole vector.
  for (auto [parts, type] : llvm::zip(results, op->getResultTypes()))
    if (!isa<VectorType>(type))
      parts.truncate(1);
  return results;
}

Value reduceAll(const Split &split, vector::ReductionOp op) {
  Value total = op.getAcc() ? split[op.getAcc()][0] : Value();
  for (Value element : split[op.getVector()])
    total = total ? combine(op.getKind(), split.emit(total), element) : element;
  return total;
}

/// `unwrapMask` gives the mask to an op that has no place for one as an operand past its own.
Value combineIfEnabled(const Split &split, unsigned ownOperands, const Position &position,
                       vector::CombiningKind kind, Value total, Value term) {
  Expr combined = combine(kind, split.emit(total), term);
  if (split.op->getNumOperands() == ownOperands)
    return combined;
  return split.emit(elementAt(split, split.op->getOperands().back(), position))
      .select(combined, total);
}

Values reduceDims(const Split &split, vector::MultiDimReductionOp op) {
  Values totals = split[op.getAcc()];
  forEachPosition(shapeOf(op.getSource()), [&](const Position &position) {
    Position kept;
    for (auto [dim, at] : llvm::enumerate(position))
      if (!op.isReducedDim(static_cast<int64_t>(dim)))
        kept.push_back(at);
    Value &total = totals[flatIndex(kept, shapeOf(op.getAcc()))];
    total = combineIfEnabled(split, 2, position, op.getKind(), total,
                             elementAt(split, op.getSource(), position));
  });
  return totals;
}

SplitResults scan(const Split &split, vector::ScanOp op) {
  Values running = split[op.getInitialValue()];
  size_t along = op.getReductionDim();
  Values results = buildElements(split, [&](Position position) {
    Position others = position;
    others.erase(others.begin() + along);
    Value &total = running[flatIndex(others, shapeOf(op.getInitialValue()))];
    if (position[along] == 0)
      return total = op.getInclusive() ? elementAt(split, op.getSource(), position) : total;
    position[along] -= op.getInclusive() ? 0 : 1;
    return total =
               combine(op.getKind(), split.emit(total), elementAt(split, op.getSource(), position));
  });
  return {results, running};
}

Values multiplyOuter(const Split &split, vector::OuterProductOp op) {
  Values result;
  for (Value left : split[op.getLhs()]) {
    for (Value right : split[op.getRhs()]) {
      Expr product = split.emit(left) * right;
      result.push_back(op.getAcc()
                           ? combine(op.getKind(), product, split[op.getAcc()][result.size()])
                           : product);
    }
  }
  return result;
}

Values contract(const Split &split, vector::ContractionOp op) {
  Values totals = split[op.getAcc()];
  Type wide = totals[0].getType();
  SmallVector<AffineMap, 4> maps = op.getIndexingMapsArray();
  Position bounds;
  op.getIterationBounds(bounds);
  forEachPosition(bounds, [&](const Position &position) {
    auto factor = [&](Value vector, AffineMap map) {
      Expr element = split.emit(elementAt(split, vector, map.compose(position)));
      return element.isFloat() ? element.as<arith::ExtFOp>(wide) : element.resize(wide, true);
    };
    Value &total = totals[flatIndex(maps[2].compose(position), shapeOf(op.getAcc()))];
    total = combineIfEnabled(split, 3, position, op.getKind(), total,
                             factor(op.getLhs(), maps[0]) * factor(op.getRhs(), maps[1]));
  });
  return totals;
}

SplitResults VectorSplitter::split(const Split &split) {
  if (std::optional<SplitResults> results = splitVectorMove(split))
    return *results;
  if (std::optional<SplitResults> results = splitVectorAccess(split))
    return *results;
  return TypeSwitch<Operation *, SplitResults>(split.op)
      .Case([&](vector::ReductionOp op) { return SplitResults{{reduceAll(split, op)}}; })
      .Case([&](vector::MultiDimReductionOp op) { return SplitResults{reduceDims(split, op)}; })
      .Case([&](vector::ScanOp op) { return scan(split, op); })
      .Case([&](vector::OuterProductOp op) { return SplitResults{multiplyOuter(split, op)}; })
      .Case([&](vector::ContractionOp op) { return SplitResults{contract(split, op)}; })
      .Default([&](Operation *) { return splitElementwise(split); });
}

} // namespace

SplitResults splitIntoScalars(const Split &split) { return VectorSplitter(nullptr).split(split); }

Expansion unwrapMask(Operation *op, Emitter &emit) {
  auto mask = dyn_cast<vector::MaskOp>(op);
  if (!mask)
    return std::nullopt;
  Values results = emit.inlineCopy(*mask.getMaskBlock(), {});
  if (Operation *masked = mask.getMaskableOp() ? op->getPrevNode() : nullptr) {
    OpBuilder::InsertionGuard guard(emit.builder);
    emit.builder.setInsertionPoint(masked);
    if (auto read = dyn_cast<vector::TransferReadOp>(masked)) {
      read.getMaskMutable().assign(mask.getMask());
    } else if (auto write = dyn_cast<vector::TransferWriteOp>(masked)) {
      write.getMaskMutable().assign(mask.getMask());
    } else if (auto gather = dyn_cast<vector::GatherOp>(masked)) {
      gather.getMaskMutable().assign(emit(gather.getMask()) & mask.getMask());
    } else if (auto reduction = dyn_cast<vector::ReductionOp>(masked)) {
      Value neutral = emit.create<vector::BroadcastOp>(
          reduction.getSourceVectorType(),
          neutralElement(emit, reduction.getKind(), reduction.getType()));
      reduction.getVectorMutable().assign(
          emit(mask.getMask()).select(reduction.getVector(), neutral));
    } else if (!isa<vector::OuterProductOp>(masked)) {
      masked->insertOperands(masked->getNumOperands(), mask.getMask());
    }
  }
  if (auto product = dyn_cast_if_present<vector::OuterProductOp>(mask.getMaskableOp());
      product && product.getAcc())
    results[0] = emit(mask.getMask()).select(results[0], product.getAcc());
  if (mask.hasPassthru())
    results[0] = emit(mask.getMask()).select(results[0], mask.getPassthru());
  return results;
}

void splitVectors(KernelModule &kernel) {
  expandOps(kernel.function, unwrapMask);
  TypeConverter types;
  types.addConversion([](Type type) { return type; });
  types.addConversion([](VectorType type, SmallVectorImpl<Type> &parts) {
    parts.append(type.getNumElements(), type.getElementType());
    return success();
  });
  VectorSplitter splitter(&kernel.target);
  if (failed(splitValues(
          kernel.function, types, [&](const Split &split) { return splitter.split(split); },
          [&](Operation *op) { return splitter.isSplit(op); })))
    kernel.refuse(kernel.function) << "its vectors cannot be split";
}

} // namespace vksmith::lowering
