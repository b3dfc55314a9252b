// The instructions that take vectors and matrices whole. Floats are computed in f64 and rounded.
#include "conformance/spirv/Interpreter.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>
#include <numeric>

namespace vksmith::spirv_eval {
namespace {

/// A matrix lies column by column.
using Numbers = std::vector<double>;

double dot(const Numbers &a, const Numbers &b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Numbers scaled(Numbers a, double factor) {
  for (double &each : a)
    each *= factor;
  return a;
}

Numbers minus(Numbers a, const Numbers &b) {
  std::ranges::transform(a, b, a.begin(), std::minus());
  return a;
}

Numbers product(const Numbers &left, const Numbers &right, size_t inner) {
  const size_t rows = left.size() / inner;
  Numbers result(rows * (right.size() / inner));
  for (auto [at, sum] : llvm::enumerate(result))
    for (size_t step = 0; step < inner; ++step)
      sum += left[step * rows + at % rows] * right[at / rows * inner + step];
  return result;
}

Numbers transposed(const Numbers &matrix, size_t columns) {
  Numbers result(matrix.size());
  for (auto [at, element] : llvm::enumerate(result))
    element = matrix[at % columns * (matrix.size() / columns) + at / columns];
  return result;
}

double determinant(const Numbers &matrix, size_t size);

double cofactor(const Numbers &matrix, size_t size, size_t column, size_t row) {
  Numbers rest;
  for (auto [at, element] : llvm::enumerate(matrix))
    if (at / size != column && at % size != row)
      rest.push_back(element);
  return ((column + row) % 2 == 0 ? 1 : -1) * determinant(rest, size - 1);
}

double determinant(const Numbers &matrix, size_t size) {
  double sum = size == 0;
  for (size_t row = 0; row < size; ++row)
    sum += matrix[row] * cofactor(matrix, size, 0, row);
  return sum;
}

Numbers inverse(const Numbers &matrix, size_t size) {
  Numbers result(matrix.size());
  for (auto [at, element] : llvm::enumerate(result))
    element = cofactor(matrix, size, at % size, at / size);
  return scaled(result, 1 / determinant(matrix, size));
}

Numbers refracted(const Numbers &ray, const Numbers &normal, double ratio) {
  const double along = dot(normal, ray), square = 1 - ratio * ratio * (1 - along * along);
  return square < 0 ? Numbers(ray.size())
                    : minus(scaled(ray, ratio), scaled(normal, ratio * along + std::sqrt(square)));
}

/// `length` is the number of columns, or of lanes, of the first operand.
Numbers resultOf(Opcode code, const std::vector<Numbers> &x, size_t length) {
  const Numbers &a = x.front(), &b = x[x.size() > 1];
  switch (code) {
  case spv::OpMatrixTimesScalar:
    return scaled(a, b[0]);
  case spv::OpOuterProduct:
    return product(a, b, 1);
  case spv::OpTranspose:
    return transposed(a, length);
  case glsl(GLSLstd450Determinant):
    return {determinant(a, length)};
  case glsl(GLSLstd450MatrixInverse):
    return inverse(a, length);
  case glsl(GLSLstd450Length):
    return {std::sqrt(dot(a, a))};
  case glsl(GLSLstd450Distance):
    return {std::sqrt(dot(minus(a, b), minus(a, b)))};
  case glsl(GLSLstd450Cross):
    return {a[1] * b[2] - b[1] * a[2], a[2] * b[0] - b[2] * a[0], a[0] * b[1] - b[0] * a[1]};
  case glsl(GLSLstd450Normalize):
    return scaled(a, 1 / std::sqrt(dot(a, a)));
  case glsl(GLSLstd450FaceForward):
    return scaled(a, dot(x[2], b) < 0 ? 1 : -1);
  case glsl(GLSLstd450Reflect):
    return minus(a, scaled(b, 2 * dot(b, a)));
  case glsl(GLSLstd450Refract):
    return refracted(a, b, x[2][0]);
  default:
    return product(a, b, length);
  }
}

} // namespace

std::vector<double> Interpreter::numbersOf(Id floats) {
  Numbers numbers;
  for (const Scalar &each : value(floats))
    numbers.push_back(decodeFloat(each.bits, module.typeOf(floats).format));
  return numbers;
}

void Interpreter::assignBits(const Instruction &instruction, Words operands,
                             llvm::ArrayRef<uint64_t> bits) {
  Scalar taint;
  for (Id operand : operands)
    for (const Scalar &each : value(operand))
      if (each.undefined != 0)
        taint = {0, UINT32_MAX, each.origin};
  for (auto [result, own] : llvm::zip(value(instruction.result), bits))
    result = {own, taint.undefined, taint.origin};
}

void Interpreter::assignNumbers(const Instruction &instruction, Words operands,
                                llvm::ArrayRef<double> numbers) {
  assignBits(instruction, operands, llvm::map_to_vector(numbers, [&](double number) {
               return encodeFloat(number, module.type(instruction.type).format);
             }));
}

bool Interpreter::computeOnWholeVectors(const Instruction &instruction, Opcode code,
                                        Words operands) {
  if (code != spv::OpTranspose && (code < spv::OpMatrixTimesScalar || code > spv::OpOuterProduct) &&
      code != glsl(GLSLstd450Determinant) && code != glsl(GLSLstd450MatrixInverse) &&
      (code < glsl(GLSLstd450Length) || code > glsl(GLSLstd450Refract)))
    return false;
  std::vector<Numbers> numbers;
  for (Id operand : operands)
    numbers.push_back(numbersOf(operand));
  assignNumbers(instruction, operands, resultOf(code, numbers, module.typeOf(operands[0]).length));
  return true;
}

void Interpreter::multiplyIntegers(const Instruction &instruction) {
  constexpr unsigned kExactBits = 160;
  const spv::Op op = instruction.op;
  const bool saturates = op >= spv::OpSDotAccSat;
  const bool isSigned = op != spv::OpUDot && op != spv::OpUDotAccSat;
  const auto exact = [](uint64_t bits, unsigned width, bool hasSign) {
    return llvm::APInt(
        llvm::APSInt(llvm::APInt(64, bits).trunc(width), !hasSign).extend(kExactBits));
  };
  const Type &type = module.typeOf(instruction.operands[0]);
  const auto laneOf = [&](Id operand, size_t lane, bool hasSign) {
    return type.element ? exact(value(operand)[lane].bits, type.width, hasSign)
                        : exact(scalar(operand).bits >> 8 * lane, 8, hasSign);
  };
  llvm::APInt sum(kExactBits, 0);
  for (size_t lane = 0; lane < (type.element ? type.length : 4); ++lane)
    sum += laneOf(instruction.operands[0], lane, isSigned) *
           laneOf(instruction.operands[1], lane, op == spv::OpSDot || op == spv::OpSDotAccSat);
  const unsigned width = module.type(instruction.type).width;
  if (saturates) {
    sum += exact(scalar(instruction.operands[2]).bits, width, isSigned);
    sum = isSigned ? sum.truncSSat(width) : sum.truncUSat(width);
  }
  assignBits(instruction, instruction.operands.first(2 + saturates),
             sum.extractBitsAsZExtValue(width, 0));
}

} // namespace vksmith::spirv_eval
