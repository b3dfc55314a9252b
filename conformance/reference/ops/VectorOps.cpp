// The vector ops that move elements. Most only rename registers.
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

namespace vksmith::reference {
namespace {

/// Binds the result, whose element at each position is `element(position)`.
void bindEach(Translator &t, Value result, function_ref<Reg(Position &)> element) {
  Regs elements;
  for (Position &position : positionsIn(shapeOf(result)))
    elements.push_back(element(position));
  t.bind(result, elements);
}

/// Binds the result to elements of `source`, from the positions that `toSource` makes.
void rearrange(Translator &t, Value result, Value source, function_ref<void(Position &)> toSource) {
  Regs elements = t.regs(source);
  bindEach(t, result, [&](Position &position) {
    toSource(position);
    return elements[offsetOf(position, shapeOf(source))];
  });
}

Position integersOf(ArrayAttr array) {
  return llvm::map_to_vector<4>(array.getAsRange<IntegerAttr>(),
                                [](IntegerAttr each) { return each.getInt(); });
}

void regroup(Translator &t, Operation *op) { t.bind(op->getResults(), t.regs(op->getOperands())); }

void broadcast(Translator &t, vector::BroadcastOp op) {
  ArrayRef<int64_t> shape = shapeOf(op.getSource());
  rearrange(t, op.getResult(), op.getSource(), [&](Position &position) {
    position.erase(position.begin(), position.end() - shape.size());
    for (auto [index, size] : llvm::zip(position, shape))
      index = size == 1 ? 0 : index;
  });
}

void transpose(Translator &t, vector::TransposeOp op) {
  rearrange(t, op.getResult(), op.getVector(), [&](Position &position) {
    for (auto [dimension, index] : llvm::zip(op.getPermutation(), Position(position)))
      position[dimension] = index;
  });
}

void extractSlice(Translator &t, vector::ExtractStridedSliceOp op) {
  Position offsets = integersOf(op.getOffsets());
  rearrange(t, op.getResult(), op->getOperand(0), [&](Position &position) {
    for (auto [index, offset] : llvm::zip(position, offsets))
      index += offset;
  });
}

void insertSlice(Translator &t, vector::InsertStridedSliceOp op) {
  Regs result = t.regs(op.getDest());
  Position offsets = integersOf(op.getOffsets());
  for (auto [position, element] :
       llvm::zip(positionsIn(shapeOf(op.getValueToStore())), t.regs(op.getValueToStore()))) {
    Position target = offsets;
    for (auto [index, offset] : llvm::zip(llvm::reverse(target), llvm::reverse(position)))
      index += offset;
    result[offsetOf(target, shapeOf(op.getDest()))] = element;
  }
  t.bind(op.getResult(), result);
}

/// Numbers the part of a vector that a position names. Poison if it is out of range.
Reg dynamicPart(Translator &t, ArrayRef<OpFoldResult> position, ArrayRef<int64_t> shape) {
  Reg part = t.index(0);
  for (auto [index, size] : llvm::zip(t.indices(position), shape)) {
    auto descend = [size = uint64_t(size)](uint64_t outer, uint64_t inner) {
      return inner < size ? outer * size + inner : Bits();
    };
    part = t.compute(t.indexWidth, descend, part, index);
  }
  return part;
}

/// Negative entries stand for dynamic and for poison positions.
bool isPlain(ArrayRef<int64_t> position) {
  return llvm::all_of(position, [](int64_t index) { return index >= 0; });
}

void extract(Translator &t, vector::ExtractOp op) {
  Regs source = t.regs(op->getOperand(0));
  ArrayRef<int64_t> shape = shapeOf(op->getOperand(0));
  size_t length = t.registerCount(op.getType());
  if (isPlain(op.getStaticPosition()))
    return t.bind(op.getResult(),
                  ArrayRef(source).slice(offsetOf(op.getStaticPosition(), shape) * length, length));
  Reg part = dynamicPart(t, op.getMixedPosition(), shape);
  Regs result;
  for (size_t element = 0; element < length; ++element) {
    Regs candidates;
    for (size_t index = element; index < source.size(); index += length)
      candidates.push_back(source[index]);
    result.push_back(t.pick(part, candidates));
  }
  t.bind(op.getResult(), result);
}

void insert(Translator &t, vector::InsertOp op) {
  Regs result = t.regs(op.getDest()), inserted = t.regs(op.getValueToStore());
  ArrayRef<int64_t> shape = shapeOf(op.getDest());
  if (isPlain(op.getStaticPosition())) {
    llvm::copy(inserted,
               result.begin() + offsetOf(op.getStaticPosition(), shape) * inserted.size());
    return t.bind(op.getResult(), result);
  }
  Reg part = dynamicPart(t, op.getMixedPosition(), shape);
  for (auto [index, element] : llvm::enumerate(result))
    element = t.select(t.isEqual(part, t.index(index / inserted.size())),
                       inserted[index % inserted.size()], element, t.scalarOf(op.getType()));
  t.bind(op.getResult(), result);
}

void shuffle(Translator &t, vector::ShuffleOp op) {
  Regs source = t.regs(op->getOperands()), result;
  size_t length = t.registerCount(op.getType()) / op.getMask().size();
  for (int64_t part : op.getMask())
    for (size_t element = 0; element < length; ++element)
      result.push_back(part < 0 ? t.poison() : source[part * length + element]);
  t.bind(op.getResult(), result);
}

void interleave(Translator &t, vector::InterleaveOp op) {
  Regs result;
  for (auto [even, odd] : llvm::zip(t.regs(op.getLhs()), t.regs(op.getRhs())))
    result.append({even, odd});
  t.bind(op.getResult(), result);
}

void deinterleave(Translator &t, vector::DeinterleaveOp op) {
  Regs source = t.regs(op.getSource()), results;
  for (size_t parity : {0, 1})
    for (size_t index = parity; index < source.size(); index += 2)
      results.push_back(source[index]);
  t.bind(op->getResults(), results);
}

/// Earlier elements are the lower bits.
void bitcast(Translator &t, Operation *op) {
  Scalar from = t.scalarOf(op->getOperand(0)), to = t.scalarOf(op->getResult(0));
  Regs source = t.regs(op->getOperands()), result;
  if (to.isFloat && (from.isFloat ? from == to : from.width == to.width))
    return t.bind(op->getResults(), source);
  for (Reg &element : source)
    element = floatToBits(t, element, from);
  for (size_t low = 0; low < source.size() * from.width; low += to.width) {
    Reg bits = t.constant(0);
    for (size_t index = low / from.width;
         index < source.size() && index * from.width < low + to.width; ++index) {
      auto merge = [shift = int64_t(index * from.width - low)](uint64_t earlier, uint64_t piece) {
        return earlier | (shift >= 0 ? piece << shift : piece >> -shift);
      };
      bits = t.compute(to.width, merge, bits, source[index]);
    }
    result.push_back(bits);
  }
  t.bind(op->getResults(), result);
}

void step(Translator &t, vector::StepOp op) {
  bindEach(t, op.getResult(), [&](Position &position) { return t.index(position[0]); });
}

void constantMask(Translator &t, vector::ConstantMaskOp op) {
  bindEach(t, op.getResult(), [&](Position &position) {
    position.resize(op.getMaskDimSizes().size());
    return t.constant(llvm::equal(position, op.getMaskDimSizes(), std::less<>()));
  });
}

void createMask(Translator &t, vector::CreateMaskOp op) {
  Regs bounds = t.regs(op.getOperands());
  bindEach(t, op.getResult(), [&](Position &position) {
    position.resize(bounds.size());
    Reg inside = t.isLess(t.index(position[0]), bounds[0]);
    for (size_t dimension = 1; dimension < bounds.size(); ++dimension)
      inside = t.compute(1, std::bit_and<uint64_t>(), inside,
                         t.isLess(t.index(position[dimension]), bounds[dimension]));
    return inside;
  });
}

void maskRegion(Translator &t, vector::MaskOp op) {
  Operation *masked = op.getMaskableOp();
  if (masked &&
      !isa<vector::TransferReadOp, vector::TransferWriteOp, vector::GatherOp, vector::ReductionOp,
           vector::MultiDimReductionOp, vector::ContractionOp, vector::OuterProductOp>(masked))
    t.unsupported("must hold a transfer, a gather, a reduction or a product");
  Regs mask = t.regs(op.getMask());
  llvm::SaveAndRestore keepMask(t.mask, std::optional(mask));
  Regs results = t.inlineRegion(op.getMaskRegion());
  if (op.hasPassthru())
    for (auto [result, enabled, otherwise] : llvm::zip(results, mask, t.regs(op.getPassthru())))
      result = t.select(enabled, result, otherwise, t.scalarOf(op.getPassthru()));
  t.bind(op.getResults(), results);
}

} // namespace

void addVectorOps(Handlers &handlers) {
  handlers.add({"vector.shape_cast", "vector.from_elements", "vector.to_elements"}, regroup);
  handlers.add({"vector.bitcast", "llvm.bitcast"}, bitcast);
  handlers.add(broadcast, transpose, extractSlice, insertSlice, extract, insert, shuffle,
               interleave, deinterleave, step, constantMask, createMask, maskRegion);
}

} // namespace vksmith::reference
