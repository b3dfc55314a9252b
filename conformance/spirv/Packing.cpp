// The instructions that take a float apart, or put several into a word.
#include "conformance/spirv/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace vksmith::spirv_eval {
namespace {

constexpr FloatFormat kHalf = formatOf(ElementType::F16);

struct Packing {
  GLSLstd450 pack, unpack;
  unsigned width;
  /// The field that stands for 1, or 0 if it is an f16.
  double one;
  bool isSigned = false;

  uint64_t fieldOf(double number) const {
    return one == 0
               ? encodeFloat(number, kHalf)
               : std::llrint(std::clamp(number, isSigned ? -1.0 : 0.0, 1.0) * one) & maskOf(width);
  }
  double numberOf(uint64_t field) const {
    if (one == 0)
      return decodeFloat(field, kHalf);
    return isSigned ? std::max(static_cast<double>(llvm::SignExtend64(field, width)) / one, -1.0)
                    : static_cast<double>(field) / one;
  }
};

constexpr Packing kPackings[] = {
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, 8, 127, true},
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, 8, 255},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, 16, 32767, true},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, 16, 65535},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, 16, 0}};

} // namespace

bool Interpreter::computePacking(const Instruction &instruction, Opcode code, Words operands) {
  if (code < glsl(GLSLstd450Modf))
    return false;
  if (llvm::is_contained({glsl(GLSLstd450Modf), glsl(GLSLstd450ModfStruct), glsl(GLSLstd450Frexp),
                          glsl(GLSLstd450FrexpStruct)},
                         code)) {
    splitFloat(instruction, code, operands);
    return true;
  }
  for (const Packing &packing : kPackings) {
    if (code == glsl(packing.pack)) {
      uint64_t word = 0;
      for (auto [lane, number] : llvm::enumerate(numbersOf(operands[0])))
        word |= packing.fieldOf(number) << lane * packing.width;
      assignBits(instruction, operands, word);
      return true;
    }
    if (code == glsl(packing.unpack)) {
      std::vector<double> numbers;
      for (unsigned shift = 0; shift < 32; shift += packing.width)
        numbers.push_back(
            packing.numberOf(scalar(operands[0]).bits >> shift & maskOf(packing.width)));
      assignNumbers(instruction, operands, numbers);
      return true;
    }
  }
  return false;
}

void Interpreter::splitFloat(const Instruction &instruction, Opcode code, Words operands) {
  const FloatFormat format = module.typeOf(operands[0]).format;
  const bool givesExponent = code >= glsl(GLSLstd450Frexp), hasPointer = operands.size() > 1;
  const Type &secondType = hasPointer ? *module.typeOf(operands[1]).pointee
                                      : *module.type(instruction.type).members[1].type;
  std::vector<uint64_t> bits;
  std::vector<Scalar> second;
  for (double number : numbersOf(operands[0])) {
    double whole = 0;
    int exponent = 0;
    bits.push_back(encodeFloat(
        givesExponent ? std::frexp(number, &exponent) : std::modf(number, &whole), format));
    second.push_back(
        {givesExponent ? exponent & maskOf(secondType.width) : encodeFloat(whole, format)});
  }
  llvm::append_range(bits, llvm::map_range(second, std::mem_fn(&Scalar::bits)));
  assignBits(instruction, operands.first(1), bits);
  if (hasPointer)
    store(scalar(operands[1]), secondType, second.data());
}

} // namespace vksmith::spirv_eval
