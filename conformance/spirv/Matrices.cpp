// The instructions of SPV_KHR_cooperative_matrix.
#include "conformance/spirv/Interpreter.h"

namespace vksmith::spirv_eval {

void Interpreter::moveMatrix(const Instruction &instruction) {
  const bool stores = instruction.op == newer::OpMatrixStore;
  const Words operands = instruction.operands;
  const Id matrix = stores ? operands[1] : instruction.result;
  const Type &type = module.typeOf(matrix);
  const bool isRowMajor = scalar(operands[1 + stores]).bits == 0;
  const uint64_t strideBytes =
      scalar(operands[2 + stores]).bits * module.typeOf(operands[0]).pointee->bytes;
  for (auto [index, element] : llvm::enumerate(value(matrix))) {
    const uint64_t row = index / type.columns, column = index % type.columns;
    Scalar pointer = scalar(operands[0]);
    pointer.bits += (isRowMajor ? row : column) * strideBytes +
                    (isRowMajor ? column : row) * type.element->bytes;
    if (stores)
      storeScalar(pointer, *type.element, element, Access::Plain);
    else
      element = loadScalar(pointer, *type.element, Access::Plain);
  }
}

/// Floats are summed in doubles, and rounded once.
void Interpreter::multiplyMatrices(const Instruction &instruction) {
  const Words operands = instruction.operands, matrices = operands.first(3);
  const Type &factors = module.typeOf(operands[0]), &result = module.type(instruction.type);
  const auto accumulate = [&](const auto &a, const auto &b, auto sums) {
    for (auto [index, sum] : llvm::enumerate(sums))
      for (uint64_t k = 0; k < factors.columns; ++k)
        sum += a[index / result.columns * factors.columns + k] *
               b[k * result.columns + index % result.columns];
    return sums;
  };
  if (result.isFloat)
    return assignNumbers(
        instruction, matrices,
        accumulate(numbersOf(operands[0]), numbersOf(operands[1]), numbersOf(operands[2])));
  const auto integersOf = [&](size_t position) {
    const bool isSigned = operands.size() > 3 && (operands[3] >> position & 1) != 0;
    const unsigned width = module.typeOf(operands[position]).width;
    std::vector<uint64_t> integers;
    for (const Scalar &element : value(operands[position]))
      integers.push_back(isSigned ? llvm::SignExtend64(element.bits, width) : element.bits);
    return integers;
  };
  std::vector<uint64_t> sums = accumulate(integersOf(0), integersOf(1), integersOf(2));
  for (uint64_t &sum : sums)
    sum &= maskOf(result.width);
  assignBits(instruction, matrices, sums);
}

} // namespace vksmith::spirv_eval
