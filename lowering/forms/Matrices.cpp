// Trials of the instructions on matrices, with whole numbers so small that every order is exact.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

struct Matrix {
  /// Its elements are the fields of a word or two, from -2 to 1.
  Matrix(Trial &t, unsigned columnCount, unsigned rowCount)
      : Matrix(columnCount, rowCount, [&, word = t.bits()](unsigned column, unsigned row) {
          return t.toFloat(
              (word << 2 * (4 * column + row)).with(OpShiftRightArithmetic, {t.word(30)}));
        }) {}
  Matrix(unsigned columnCount, unsigned rowCount,
         const std::function<Value(unsigned column, unsigned row)> &element)
      : columns(columnCount) {
    for (auto [position, column] : llvm::enumerate(columns))
      for (unsigned row = 0; row < rowCount; ++row)
        column.push_back(element(position, row));
  }

  unsigned rowCount() const { return columns.front().size(); }
  Builder &builder() const { return *columns[0][0].builder; }
  /// A vector if it has one column or one row.
  Value whole() const {
    llvm::SmallVector<Value, 4> parts;
    for (const auto &column : columns)
      parts.push_back(builder().vector(column));
    if (columns.size() == 1 || rowCount() == 1)
      return builder().vector(parts);
    Module &module = builder().module;
    module.require(CapabilityMatrix);
    Id type = module.declare(OpTypeMatrix, 0, {parts[0].type(), literal(columns.size())});
    return builder().emit(OpCompositeConstruct, type, Operands(llvm::ArrayRef(parts)));
  }
  Matrix operator*(const Matrix &right) const {
    return {static_cast<unsigned>(right.columns.size()), rowCount(),
            [&](unsigned column, unsigned row) {
              Value sum = columns[0][row] * right.columns[column][0];
              for (unsigned step = 1; step < columns.size(); ++step)
                sum = sum + columns[step][row] * right.columns[column][step];
              return sum;
            }};
  }
  /// Whether `op` on `operands` gives anything else.
  Value isNot(Op op, const Operands &operands) const {
    Value wanted = whole(), got = builder().emit(op, wanted.type(), operands);
    if (columns.size() == 1 || rowCount() == 1)
      return differ(got, wanted);
    Value isWrong = builder().truth(false);
    for (auto [position, column] : llvm::enumerate(columns))
      isWrong = isWrong | differ(got[position], builder().vector(column));
    return isWrong;
  }

  std::vector<llvm::SmallVector<Value, 4>> columns;
};

unsigned anySize(Trial &t) { return t.dice.pick({2, 2, 3, 4}); }

Application product(Op op) {
  return trying([=](Trial &t) {
    unsigned rows = op == OpVectorTimesMatrix ? 1 : anySize(t);
    unsigned inner = op == OpOuterProduct ? 1 : anySize(t);
    unsigned columns = op == OpMatrixTimesVector ? 1 : anySize(t);
    Matrix left(t, inner, rows), right(t, columns, inner);
    return (left * right).isNot(op, {left.whole(), right.whole()});
  });
}

Value timesScalar(Trial &t) {
  unsigned columns = anySize(t), rows = anySize(t);
  Matrix matrix(t, columns, rows);
  Value factor = t.number();
  return Matrix(columns, rows,
                [&](unsigned column, unsigned row) { return matrix.columns[column][row] * factor; })
      .isNot(OpMatrixTimesScalar, {matrix.whole(), factor});
}

Value transpose(Trial &t) {
  unsigned wide = anySize(t), high = anySize(t);
  Matrix matrix(t, wide, high);
  return Matrix(high, wide,
                [&](unsigned column, unsigned row) { return matrix.columns[row][column]; })
      .isNot(OpTranspose, {matrix.whole()});
}

Value determinantOf(const Matrix &matrix) {
  unsigned size = matrix.rowCount();
  if (size == 1)
    return matrix.columns[0][0];
  Value sum = matrix.builder().real(0);
  for (unsigned skipped = 0; skipped < size; ++skipped) {
    Value term = matrix.columns[skipped][0] *
                 determinantOf({size - 1, size - 1, [&](unsigned column, unsigned row) {
                                  return matrix.columns[column + (column >= skipped)][row + 1];
                                }});
    sum = skipped % 2 == 0 ? sum + term : sum - term;
  }
  return sum;
}

// Vulkan gives these two no precision. So a determinant need only be nearest to the right whole
// number, and an inverse to the right one within a sixteenth.

Value determinant(Trial &t) {
  unsigned size = anySize(t);
  Matrix matrix(t, size, size);
  Value expected = determinantOf(matrix);
  return apart(t.glsl(GLSLstd450Determinant, expected.type(), {matrix.whole()}), expected, 0.5);
}

Value inverse(Trial &t) {
  unsigned size = anySize(t);
  Matrix small(t, size, size), matrix(size, size, [&](unsigned column, unsigned row) {
    return column == row ? small.columns[column][row] + 12 : small.columns[column][row];
  });
  Value got = matrix.whole().with(GLSLstd450MatrixInverse);
  unsigned chosen = t.dice.below(size);
  Matrix column(1, size, [&](unsigned, unsigned row) { return got[chosen][row]; });
  Matrix unit(1, size, [&](unsigned, unsigned row) { return t.real(row == chosen); });
  return apart((matrix * column).whole(), unit.whole(), 0x1p-4);
}

} // namespace

Rules matrixRules() {
  return {{"matrices.times-matrix", product(OpMatrixTimesMatrix)},
          {"matrices.times-vector", product(OpMatrixTimesVector)},
          {"matrices.vector-times", product(OpVectorTimesMatrix)},
          {"matrices.outer-product", product(OpOuterProduct)},
          {"matrices.times-scalar", trying(timesScalar)},
          {"matrices.transpose", trying(transpose)},
          {"matrices.determinant", trying(determinant)},
          {"matrices.inverse", trying(inverse)}};
}

} // namespace vksmith::forms
