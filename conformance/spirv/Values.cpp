// The instructions that compute a value from other values.
#include "conformance/spirv/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::spirv_eval {
namespace {

constexpr uint32_t kUndefinedComponent = 0xffffffff;

bool isDivision(Opcode code) {
  return code >= spv::OpUDiv && code <= spv::OpSMod && code != spv::OpFDiv;
}

} // namespace

void Interpreter::compute(const Instruction &instruction) {
  const Scalars result = value(instruction.result);
  const auto fill = [&](Scalar with) { std::ranges::fill(result, with); };
  switch (instruction.op) {
  case spv::OpUndef:
    return forEachScalar({}, module.type(instruction.type), 0,
                         [&](const Scalar &, const Type &type, uint64_t index) {
                           result[index] = undefinedValue(type.width, Reason::UndefinedOperand);
                         });
  case spv::OpConstant:
  case spv::OpSpecConstant:
    return fill({module.literalOf(instruction.result)});
  case spv::OpConstantTrue:
  case spv::OpSpecConstantTrue:
    return fill({1});
  case spv::OpConstantFalse:
  case spv::OpSpecConstantFalse:
  case spv::OpConstantNull:
    return fill({0});
  case spv::OpConstantComposite:
  case spv::OpSpecConstantComposite:
  case spv::OpCompositeConstruct:
  case spv::OpCopyObject:
  case spv::OpCopyLogical:
    return construct(instruction);
  case spv::OpCompositeExtract:
  case spv::OpCompositeInsert:
    return accessComposite(instruction);
  case spv::OpVectorExtractDynamic:
  case spv::OpVectorInsertDynamic:
    return accessVector(instruction);
  case spv::OpVectorShuffle:
    return shuffleVectors(instruction);
  case spv::OpSelect:
    return select(instruction);
  case spv::OpBitcast:
  case spv::OpConvertPtrToU:
  case spv::OpConvertUToPtr:
    return bitcast(instruction.result, instruction.operands[0]);
  case spv::OpAny:
  case spv::OpAll:
  case spv::OpDot:
    return reduceVector(instruction);
  case spv::OpIAddCarry:
  case spv::OpISubBorrow:
  case spv::OpUMulExtended:
  case spv::OpSMulExtended:
    return computeWithHighPart(instruction);
  case spv::OpSDot:
  case spv::OpUDot:
  case spv::OpSUDot:
  case spv::OpSDotAccSat:
  case spv::OpUDotAccSat:
  case spv::OpSUDotAccSat:
    return multiplyIntegers(instruction);
  case spv::OpExtInst:
    return computeExtended(instruction);
  default:
    return computeEach(instruction, instruction.op, instruction.operands);
  }
}

void Interpreter::computeEach(const Instruction &instruction, Opcode code, Words operands) {
  if (computeOnWholeVectors(instruction, code, operands) ||
      computePacking(instruction, code, operands))
    return;
  const auto isValue = [&](Id id) { return id < slots.size() && slots[id].count != 0; };
  if (instruction.type == 0 || operands.empty() || operands.size() > kMaxScalarOperands ||
      !llvm::all_of(operands, isValue))
    return stopUnsupported();
  const Type &type = module.typeOf(operands[0]), &resultType = module.type(instruction.type);
  if (type.width == 0 || resultType.width == 0)
    return stopUnsupported();
  ScalarOp op{code, type.width, resultType.width, type.format, resultType.format};
  op.noSignedWrap = module.decoration(instruction.result, spv::DecorationNoSignedWrap).has_value();
  op.noUnsignedWrap =
      module.decoration(instruction.result, spv::DecorationNoUnsignedWrap).has_value();
  if (code == spv::OpFConvert)
    op.rounding =
        module.decoration(instruction.result, spv::DecorationFPRoundingMode).value_or(op.rounding);

  for (auto [lane, result] : llvm::enumerate(value(instruction.result))) {
    llvm::SmallVector<Scalar, kMaxScalarOperands> inputs;
    for (Id operand : operands) {
      const Scalars lanes = value(operand);
      inputs.push_back(lanes[lane < lanes.size() ? lane : 0]);
    }
    if (checksExchange(instruction))
      for (Scalar &input : inputs)
        input.undefined = 0;
    result = applyLoosely(code, op, type, resultType, inputs);
  }
}

/// Whether a compare-and-swap succeeded does not depend on what its word's unwritten bits hold.
bool Interpreter::checksExchange(const Instruction &instruction) const {
  if (instruction.op != spv::OpIEqual && instruction.op != spv::OpINotEqual)
    return false;
  const auto isResultFor = [&](Id result, Id comparator) {
    const Instruction &atomic = module.definitionOf(result);
    return atomic.op == spv::OpAtomicCompareExchange && atomic.operands.back() == comparator;
  };
  const Words operands = instruction.operands;
  return isResultFor(operands[0], operands[1]) || isResultFor(operands[1], operands[0]);
}

Scalar Interpreter::apply(const ScalarOp &op, llvm::ArrayRef<Scalar> operands) {
  ScalarBits bits = {};
  const Scalar *tainted = nullptr;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    bits[index] = operand.bits;
    tainted = operand.undefined != 0 ? &operand : tainted;
  }
  std::optional<ScalarResult> result = applyIntegerOp(op, bits);
  if (!result)
    result = applyFloatOp(op, bits);
  if (!result) {
    stopUnsupported();
    return {};
  }
  const uint64_t mask = maskOf(op.resultWidth);
  if (isDivision(op.code) && (operands[1].bits & ~operands[1].undefined) == 0 &&
      requireDefined(operands[1], "a divisor"))
    stopUndefined(result->why);
  if (tainted) {
    const bool hasFault = result->fault != ScalarResult::Fault::None;
    return {result->bits & mask, hasFault ? mask : spreadUndefined(op, operands) & mask,
            tainted->origin};
  }
  if (result->fault == ScalarResult::Fault::UndefinedValue)
    return undefinedValue(op.resultWidth, result->why, result->bits & mask);
  if (result->fault == ScalarResult::Fault::UndefinedBehaviour)
    stopUndefined(result->why);
  return {result->bits & mask};
}

Scalar Interpreter::combine(Opcode code, const Type &type, const Scalar &a, const Scalar &b) {
  Scalar operands[] = {a, b};
  return applyLoosely(module.instructions[current].op,
                      {code, type.width, type.width, type.format, type.format}, type, type,
                      operands);
}

void Interpreter::computeExtended(const Instruction &instruction) {
  if (instruction.operands[0] != module.glslSet)
    return module.type(instruction.type).scalars == 0 ? void() : stopUnsupported();
  const uint32_t number = instruction.operands[1];
  const Words operands = instruction.operands.subspan(2);
  if (number == GLSLstd450PackDouble2x32 || number == GLSLstd450UnpackDouble2x32)
    return bitcast(instruction.result, operands[0]);
  computeEach(instruction, glsl(number), operands);
}

void Interpreter::computeWithHighPart(const Instruction &instruction) {
  const Scalars result = value(instruction.result);
  const Scalars left = value(instruction.operands[0]), right = value(instruction.operands[1]);
  const unsigned width = module.typeOf(instruction.operands[0]).width;
  for (auto [lane, a, b] : llvm::enumerate(left, right)) {
    unsigned __int128 wide = a.bits;
    if (instruction.op == spv::OpIAddCarry)
      wide += b.bits;
    else if (instruction.op == spv::OpISubBorrow)
      wide = ((a.bits - b.bits) & maskOf(width)) | static_cast<unsigned __int128>(a.bits < b.bits)
                                                       << width;
    else if (instruction.op == spv::OpUMulExtended)
      wide *= b.bits;
    else
      wide = static_cast<__int128>(llvm::SignExtend64(a.bits, width)) *
             llvm::SignExtend64(b.bits, width);
    const uint64_t undefined = a.undefined | b.undefined ? maskOf(width) : 0;
    const uint32_t origin = a.undefined ? a.origin : b.origin;
    result[lane] = {static_cast<uint64_t>(wide) & maskOf(width), undefined, origin};
    result[left.size() + lane] = {static_cast<uint64_t>(wide >> width) & maskOf(width), undefined,
                                  origin};
  }
}

void Interpreter::reduceVector(const Instruction &instruction) {
  const Type &type = module.type(instruction.type);
  const bool isDot = instruction.op == spv::OpDot;
  const Opcode logical = instruction.op == spv::OpAny ? spv::OpLogicalOr : spv::OpLogicalAnd;
  Scalar &total = scalar(instruction.result);
  for (auto [lane, element] : llvm::enumerate(value(instruction.operands[0]))) {
    const Scalar term =
        isDot ? combine(spv::OpFMul, type, element, value(instruction.operands[1])[lane]) : element;
    total = lane == 0 ? term : combine(isDot ? spv::OpFAdd : logical, type, total, term);
  }
}

void Interpreter::construct(const Instruction &instruction) {
  if (module.type(instruction.type).columns != 0) {
    std::ranges::fill(value(instruction.result), scalar(instruction.operands[0]));
    return;
  }
  Scalar *next = value(instruction.result).data();
  for (Id part : instruction.operands)
    next = std::ranges::copy(value(part), next).out;
}

void Interpreter::accessComposite(const Instruction &instruction) {
  const bool inserts = instruction.op == spv::OpCompositeInsert;
  const Id composite = instruction.operands[inserts];
  const Type *type = &module.typeOf(composite);
  uint64_t first = 0;
  for (uint32_t index : instruction.operands.subspan(inserts + 1)) {
    const Type::Member member = type->memberAt(index);
    first += member.firstScalar;
    type = member.type;
  }
  if (!inserts)
    return assign(instruction.result, value(composite).slice(first, type->scalars));
  assign(instruction.result, value(composite));
  std::ranges::copy(value(instruction.operands[0]), value(instruction.result).begin() + first);
}

void Interpreter::accessVector(const Instruction &instruction) {
  const Scalars vector = value(instruction.operands[0]);
  const Scalar &index = scalar(instruction.operands.back());
  if (requireDefined(index, "an index") && index.bits >= vector.size())
    stopUndefined(Reason::IndexOutOfBounds);
  if (isStopped())
    return;
  if (instruction.op == spv::OpVectorExtractDynamic)
    return assign(instruction.result, vector[index.bits]);
  assign(instruction.result, vector);
  value(instruction.result)[index.bits] = scalar(instruction.operands[1]);
}

void Interpreter::shuffleVectors(const Instruction &instruction) {
  const Scalars first = value(instruction.operands[0]), second = value(instruction.operands[1]);
  for (auto [result, index] :
       llvm::zip(value(instruction.result), instruction.operands.subspan(2))) {
    if (index == kUndefinedComponent)
      result = undefinedValue(module.type(instruction.type).width, Reason::UndefinedComponent);
    else
      result = index < first.size() ? first[index] : second[index - first.size()];
  }
}

void Interpreter::select(const Instruction &instruction) {
  const Scalars conditions = value(instruction.operands[0]);
  for (auto [lane, result] : llvm::enumerate(value(instruction.result))) {
    const Scalar &condition = conditions[conditions.size() == 1 ? 0 : lane];
    const Scalar &a = value(instruction.operands[1])[lane],
                 &b = value(instruction.operands[2])[lane];
    result = condition.bits ? a : b;
    if (condition.undefined != 0)
      result = {result.bits, (a.bits ^ b.bits) | a.undefined | b.undefined, condition.origin};
  }
}

void Interpreter::bitcast(Id result, Id operand) {
  const unsigned from = module.typeOf(operand).width, to = module.typeOf(result).width;
  const unsigned step = std::min(from, to);
  const Scalars sources = value(operand), targets = value(result);
  std::ranges::fill(targets, Scalar());
  for (size_t bit = 0; bit < std::min(sources.size() * from, targets.size() * to); bit += step) {
    const Scalar &source = sources[bit / from];
    Scalar &target = targets[bit / to];
    const uint64_t undefined = source.undefined >> bit % from & maskOf(step);
    target.bits |= (source.bits >> bit % from & maskOf(step)) << bit % to;
    target.undefined |= undefined << bit % to;
    target.origin = undefined != 0 ? source.origin : target.origin;
  }
}

} // namespace vksmith::spirv_eval
