// Reductions and products of vectors.
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::reference {

Combiner combinerNamed(Translator &t, StringRef name, Scalar type, uint8_t fastMath) {
  std::optional<Operator> op = operatorNamed(name);
  bool fits = op && (*op <= Operator::Multiply || type.isFloat == (*op <= Operator::MaxNum));
  if (!fits || (type.isFloat && type.format == floats::Format::F8E8M0FNU))
    t.unsupported("cannot combine values of its type with '" + name + "'");
  return {*op, type, fastMath};
}

Reg emitCombine(Translator &t, const Combiner &combiner, ArrayRef<Reg> values) {
  return t.produce([combiner, values = Regs(values)](SimtMachine &machine, Lane lane) {
    SmallVector<Cell, 16> cells;
    for (Reg value : values)
      cells.push_back(machine.at(value, lane));
    return combiner.combine(machine, cells);
  });
}

namespace {

template <typename Op>
Combiner combinerOf(Translator &t, Op op) {
  return combinerNamed(t, stringifyEnum(op.getKind()), t.scalarOf(op->getResult(0)),
                       fastMathOf(op));
}

Reg combineMasked(Translator &t, const Combiner &combiner, const Regs &values, const Regs &mask) {
  return t.produce([=](SimtMachine &machine, Lane lane) {
    SmallVector<Cell, 16> cells;
    Cell worstMask;
    for (auto [value, enabled] : llvm::zip(values, mask)) {
      worstMask = worstOf(worstMask, machine.at(enabled, lane));
      if (machine.at(enabled, lane).bits)
        cells.push_back(machine.at(value, lane));
      else if (std::optional<Cell> neutral = combiner.neutral(machine))
        cells.push_back(*neutral);
    }
    Cell result = cells.empty() ? Cell().opened() : combiner.combine(machine, cells);
    return worstOf(result, worstMask).withBits(result.bits);
  });
}

void reduction(Translator &t, vector::ReductionOp op) {
  Regs values = op.getAcc() ? t.regs(op.getAcc()) : Regs();
  Regs mask(values.size(), t.constant(1));
  values.append(t.regs(op.getVector()));
  if (!t.mask)
    return t.bind(op.getResult(), emitCombine(t, combinerOf(t, op), values));
  mask.append(*t.mask);
  t.bind(op.getResult(), combineMasked(t, combinerOf(t, op), values, mask));
}

/// Collects the terms of each element of a result. They come in the order of the mask, if any.
class Totals {
public:
  Totals(Translator &t, Value result, Value accumulator)
      : t(t), result(result), totals(t.registerCount(result.getType())) {
    if (accumulator)
      for (auto [total, initial] : llvm::zip(totals, t.regs(accumulator)))
        total = {{initial}, {t.constant(1)}};
  }
  void include(ArrayRef<int64_t> position, Reg term) {
    Total &total = totals[offsetOf(position, shapeOf(result))];
    total.terms.push_back(term);
    if (t.mask)
      total.mask.push_back((*t.mask)[included++]);
  }
  template <typename Op>
  void bind(Op op) {
    Regs elements;
    for (const auto &[terms, mask] : totals)
      elements.push_back(terms.size() == 1 ? terms[0]
                         : t.mask          ? combineMasked(t, combinerOf(t, op), terms, mask)
                                           : emitCombine(t, combinerOf(t, op), terms));
    t.bind(result, elements);
  }

private:
  struct Total {
    Regs terms, mask;
  };
  Translator &t;
  Value result;
  std::vector<Total> totals;
  size_t included = 0;
};

void multiReduction(Translator &t, vector::MultiDimReductionOp op) {
  Totals totals(t, op.getDest(), op.getAcc());
  for (auto [position, element] :
       llvm::zip(positionsIn(shapeOf(op.getSource())), t.regs(op.getSource()))) {
    Position kept;
    for (auto [dimension, index] : llvm::enumerate(position))
      if (!llvm::is_contained(op.getReductionDims(), int64_t(dimension)))
        kept.push_back(index);
    totals.include(kept, element);
  }
  totals.bind(op);
}

/// The initial value begins an exclusive scan. The documentation gives it no part in an inclusive
/// one, and neither does the op's lowering.
void scan(Translator &t, vector::ScanOp op) {
  Combiner combiner = combinerOf(t, op);
  ArrayRef<int64_t> shape = shapeOf(op.getSource());
  size_t along = op.getReductionDim();
  Regs totals = t.regs(op.getInitialValue()), source = t.regs(op.getSource()), results;
  size_t stride = *elementCount(shape.drop_front(along + 1));
  for (auto [index, position] : llvm::enumerate(positionsIn(shape))) {
    Reg &total = totals[index / (stride * shape[along]) * stride + index % stride];
    if (position[along] > 0)
      total = emitCombine(t, combiner, {total, source[op.getInclusive() ? index : index - stride]});
    else if (op.getInclusive())
      total = source[index];
    results.push_back(total);
  }
  results.append(totals);
  t.bind(op->getResults(), results);
}

Reg product(Translator &t, Reg a, Reg b, Scalar type) {
  // A pass may fuse it with the sum.
  uint8_t fastMath = t.world.followsMlirAlone() ? floats::Contract : 0;
  return type.isFloat ? applyFloatFunction(t, "arith.mulf", {a, b}, type, fastMath)
                      : t.compute(type.width, std::multiplies<uint64_t>(), a, b);
}

void outerProduct(Translator &t, vector::OuterProductOp op) {
  if (t.mask && !op.getAcc())
    t.unsupported("is masked, and has no accumulator");
  Totals totals(t, op.getResult(), op.getAcc());
  Regs left = t.regs(op.getLhs()), right = t.regs(op.getRhs());
  for (const Position &position : positionsIn(shapeOf(op.getResult())))
    totals.include(position,
                   product(t, left[position[0]], right[position.size() > 1 ? position[1] : 0],
                           t.scalarOf(op.getResult())));
  totals.bind(op);
}

Regs widened(Translator &t, Value factor, Scalar to) {
  Scalar from = t.scalarOf(factor);
  if (from.isFloat != to.isFloat)
    t.unsupported("mixes integers and floats");
  Regs elements = t.regs(factor);
  for (Reg &element : elements)
    element = to.isFloat ? convertFloat(t, element, from, to)
                         : t.resize(element, from.width, to.width, true);
  return elements;
}

void contraction(Translator &t, vector::ContractionOp op) {
  constexpr int64_t kMostProducts = 1 << 20;
  Scalar type = t.scalarOf(op.getAcc());
  Regs left = widened(t, op.getLhs(), type), right = widened(t, op.getRhs(), type);
  SmallVector<AffineMap, 4> maps = op.getIndexingMapsArray();
  SmallVector<int64_t> bounds;
  op.getIterationBounds(bounds);
  if (elementCount(bounds).value_or(INT64_MAX) > kMostProducts)
    t.unsupported("has too many products for the reference");
  Totals totals(t, op.getResult(), op.getAcc());
  for (const Position &position : positionsIn(bounds)) {
    auto project = [&](AffineMap map) {
      return llvm::map_to_vector<4>(llvm::seq(map.getNumResults()), [&](unsigned index) {
        return position[map.getDimPosition(index)];
      });
    };
    totals.include(project(maps[2]),
                   product(t, left[offsetOf(project(maps[0]), shapeOf(op.getLhs()))],
                           right[offsetOf(project(maps[1]), shapeOf(op.getRhs()))], type));
  }
  totals.bind(op);
}

} // namespace

void addVectorReductionOps(Handlers &handlers) {
  handlers.add(reduction, multiReduction, scan, outerProduct, contraction);
}

} // namespace vksmith::reference
