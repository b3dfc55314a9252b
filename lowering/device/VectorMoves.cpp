// Vector ops that only move or make elements.
#include "lowering/device/FloatBits.h"
#include "lowering/device/Vectors.h"

namespace vksmith::lowering {
namespace {

Position integersOf(ArrayAttr array) {
  return llvm::map_to_vector(array,
                             [](Attribute item) { return cast<IntegerAttr>(item).getInt(); });
}

Values zeros(const Split &split) {
  Value zero = split.emit.constant(getElementTypeOrSelf(split.op->getResult(0)), 0);
  return buildElements(split, [&](const Position &) { return zero; });
}

Values splitConstant(const Split &split, arith::ConstantOp op) {
  Values elements;
  for (TypedAttr element : cast<DenseElementsAttr>(op.getValue()).getValues<TypedAttr>())
    elements.push_back(split.emit.create<arith::ConstantOp>(element));
  return elements;
}

Values splitBroadcast(const Split &split, vector::BroadcastOp op) {
  ArrayRef<int64_t> shape = shapeOf(op.getSource());
  return buildElements(split, [&](const Position &position) {
    Position from(ArrayRef(position).take_back(shape.size()));
    for (auto [at, size] : llvm::zip(from, shape))
      at %= size;
    return elementAt(split, op.getSource(), from);
  });
}

/// Visits each sub-vector that an extract or insert position may name, with the condition under
/// which it does, or with none if it surely does. A poison position names none.
void forEachCandidate(const Split &split, ArrayRef<OpFoldResult> position, Value vector,
                      function_ref<void(int64_t, Value)> visit) {
  ArrayRef<int64_t> shape = shapeOf(vector).take_front(position.size());
  forEachPosition(shape, [&](const Position &candidate) {
    for (auto [at, wanted] : llvm::zip(candidate, position))
      if (isa<Attribute>(wanted) && getConstantIntValue(wanted) != at)
        return;
    Value condition;
    for (auto [at, wanted] : llvm::zip(candidate, position)) {
      if (auto dynamic = dyn_cast<Value>(wanted)) {
        Expr matches = split.emit(split[dynamic][0]).eq(at);
        condition = condition ? matches & condition : matches;
      }
    }
    visit(flatIndex(candidate, shape), condition);
  });
}

Values splitExtract(const Split &split, vector::ExtractOp op) {
  Values result = zeros(split);
  forEachCandidate(split, op.getMixedPosition(), op.getSource(), [&](int64_t slot, Value chosen) {
    for (auto [i, element] : llvm::enumerate(result)) {
      Value candidate = split[op.getSource()][slot * result.size() + i];
      element = chosen ? split.emit(chosen).select(candidate, element) : candidate;
    }
  });
  return result;
}

Values splitInsert(const Split &split, vector::InsertOp op) {
  Values result = split[op.getDest()];
  ValueRange inserted = split[op.getValueToStore()];
  forEachCandidate(split, op.getMixedPosition(), op.getDest(), [&](int64_t slot, Value chosen) {
    for (auto [i, candidate] : llvm::enumerate(inserted)) {
      Value &element = result[slot * inserted.size() + i];
      element = chosen ? split.emit(chosen).select(candidate, element) : candidate;
    }
  });
  return result;
}

Values splitShuffle(const Split &split, vector::ShuffleOp op) {
  Values both = split[op.getV1()];
  llvm::append_range(both, split[op.getV2()]);
  size_t rowLength = op.getResultVectorType().getNumElements() / op.getMask().size();
  Values result;
  // Any row will do for a poison index.
  for (int64_t row : op.getMask())
    llvm::append_range(result,
                       ArrayRef(both).slice(std::max<int64_t>(row, 0) * rowLength, rowLength));
  return result;
}

Values splitInterleave(const Split &split, vector::InterleaveOp op) {
  Values result;
  for (auto [left, right] : llvm::zip(split[op.getLhs()], split[op.getRhs()]))
    result.append({left, right});
  return result;
}

SplitResults splitDeinterleave(const Split &split, vector::DeinterleaveOp op) {
  SplitResults halves(2);
  for (auto [i, element] : llvm::enumerate(split[op.getSource()]))
    halves[i % 2].push_back(element);
  return halves;
}

Values splitTranspose(const Split &split, vector::TransposeOp op) {
  Position inverse = invertPermutationVector(op.getPermutation());
  return buildElements(split, [&](const Position &position) {
    return elementAt(split, op.getVector(), applyPermutation(position, inverse));
  });
}

Values splitExtractSlice(const Split &split, vector::ExtractStridedSliceOp op) {
  Position offsets = integersOf(op.getOffsets());
  return buildElements(split, [&](Position position) {
    for (auto [at, offset] : llvm::zip(position, offsets))
      at += offset;
    return elementAt(split, op.getSource(), position);
  });
}

Values splitInsertSlice(const Split &split, vector::InsertStridedSliceOp op) {
  Values result = split[op.getDest()];
  forEachPosition(shapeOf(op.getValueToStore()), [&](const Position &from) {
    Position to = integersOf(op.getOffsets());
    for (auto [at, step] : llvm::zip(llvm::reverse(to), llvm::reverse(from)))
      at += step;
    result[flatIndex(to, shapeOf(op.getDest()))] = elementAt(split, op.getValueToStore(), from);
  });
  return result;
}

/// For widths of which neither divides the other, or a word.
Values splitOddBitcast(const Split &split, vector::BitCastOp op) {
  Type to = op.getResultVectorType().getElementType();
  int64_t fromWidth = widthOf(op.getSourceVectorType().getElementType()), toWidth = widthOf(to);
  ValueRange source = split[op.getSource()];
  Values result;
  for (int64_t low = 0; low < std::ssize(source) * fromWidth; low += toWidth) {
    Expr bits = split.emit.constant(split.emit.builder.getIntegerType(toWidth), 0);
    for (int64_t index = low / fromWidth; index * fromWidth < low + toWidth; ++index) {
      int64_t shift = index * fromWidth - low;
      Expr piece = split.emit(source[index]).bits().lshr(std::max<int64_t>(-shift, 0));
      bits = bits | piece.resize(bits.type()) << std::max<int64_t>(shift, 0);
    }
    result.push_back(bits.bitsAs(to));
  }
  return result;
}

/// Elements lie in little-endian order, and move in pieces of at most one word.
Values splitBitcast(const Split &split, vector::BitCastOp op) {
  Type to = op.getResultVectorType().getElementType();
  if (!llvm::isPowerOf2_32(widthOf(to)) ||
      !llvm::isPowerOf2_32(widthOf(op.getSourceVectorType().getElementType())))
    return splitOddBitcast(split, op);
  unsigned fromWidth = std::min(widthOf(op.getSourceVectorType().getElementType()), 32U);
  unsigned toWidth = std::min(widthOf(to), 32U), pieceWidth = std::min(fromWidth, toWidth);
  Exprs pieces;
  for (Value element : split[op.getSource()])
    for (Expr word : toWords(split.emit(element)))
      for (unsigned bit = 0; bit < fromWidth; bit += pieceWidth)
        pieces.push_back(bit ? word.lshr(bit) : word);
  Values result;
  for (const Expr *next = pieces.begin(); next != pieces.end();) {
    Exprs words;
    while (words.size() * 32 < widthOf(to)) {
      words.push_back(*next++);
      for (unsigned bit = pieceWidth; bit < toWidth; bit += pieceWidth)
        words.back() = words.back() | *next++ << bit;
    }
    result.push_back(fromWords(words, to));
  }
  return result;
}

Values splitCreateMask(const Split &split, vector::CreateMaskOp op) {
  return buildElements(split, [&](Position position) {
    position.resize(op.getNumOperands());
    Expr inside = split.emit.boolean(true);
    for (auto [at, bound] : llvm::zip(position, split.operandParts))
      inside = inside & split.emit(bound[0]).sgt(at);
    return inside;
  });
}

Values splitConstantMask(const Split &split, vector::ConstantMaskOp op) {
  return buildElements(split, [&](Position position) {
    position.resize(op.getMaskDimSizes().size());
    return split.emit.boolean(llvm::equal(position, op.getMaskDimSizes(), std::less<>()));
  });
}

Values allOperandParts(const Split &split) {
  Values elements;
  for (ValueRange parts : split.operandParts)
    llvm::append_range(elements, parts);
  return elements;
}

} // namespace

std::optional<SplitResults> splitVectorMove(const Split &split) {
  if (auto op = dyn_cast<vector::DeinterleaveOp>(split.op))
    return splitDeinterleave(split, op);
  if (isa<vector::ToElementsOp>(split.op))
    return llvm::map_to_vector(split.operandParts[0],
                               [](Value element) { return Values{element}; });
  Values result =
      TypeSwitch<Operation *, Values>(split.op)
          .Case([&](arith::ConstantOp op) { return splitConstant(split, op); })
          .Case([&](ub::PoisonOp) { return zeros(split); })
          .Case<vector::FromElementsOp, vector::ShapeCastOp>(
              [&](auto) { return allOperandParts(split); })
          .Case([&](vector::BroadcastOp op) { return splitBroadcast(split, op); })
          .Case([&](vector::ExtractOp op) { return splitExtract(split, op); })
          .Case([&](vector::InsertOp op) { return splitInsert(split, op); })
          .Case([&](vector::ShuffleOp op) { return splitShuffle(split, op); })
          .Case([&](vector::InterleaveOp op) { return splitInterleave(split, op); })
          .Case([&](vector::TransposeOp op) { return splitTranspose(split, op); })
          .Case([&](vector::ExtractStridedSliceOp op) { return splitExtractSlice(split, op); })
          .Case([&](vector::InsertStridedSliceOp op) { return splitInsertSlice(split, op); })
          .Case([&](vector::BitCastOp op) { return splitBitcast(split, op); })
          .Case([&](vector::CreateMaskOp op) { return splitCreateMask(split, op); })
          .Case([&](vector::ConstantMaskOp op) { return splitConstantMask(split, op); })
          .Case([&](vector::StepOp) {
            return buildElements(split,
                                 [&](const Position &at) { return split.emit.index(at[0]); });
          })
          .Default([](Operation *) { return Values(); });
  if (result.empty())
    return std::nullopt;
  return SplitResults{result};
}

} // namespace vksmith::lowering
