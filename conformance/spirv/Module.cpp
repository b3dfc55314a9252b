#include "conformance/spirv/Module.h"

#include "support/SpirvTools.h"

#include "llvm/Support/MathExtras.h"

namespace vksmith::spirv_eval {
namespace {

using runtime::Error;
using runtime::MaybeError;

constexpr size_t kBoundWord = 3;
constexpr uint64_t kMaxTypeBytes = uint64_t{1} << 31;

Error unsupported(std::string message) { return {Error::Kind::Unsupported, std::move(message)}; }

std::string_view stringAt(Words words) { return reinterpret_cast<const char *>(words.data()); }

/// The evaluator relies on what this proves: that ids exist and that types agree.
MaybeError validate(Words words) {
  if (words.empty() || words[0] != spv::MagicNumber)
    return unsupported("the shader is not a SPIR-V module");
  const std::string problem = validatorComplaint({words.data(), words.size()},
                                                 SPV_ENV_UNIVERSAL_1_6, BlockLayout::Unchecked);
  if (problem.empty())
    return std::nullopt;
  return unsupported("the module is invalid: " + problem);
}

Type scalarType(unsigned width, FloatFormat format = {}) {
  Type type;
  type.isFloat = format != FloatFormat();
  type.format = format;
  type.width = width;
  type.bytes = (width + 7) / 8;
  type.scalars = 1;
  return type;
}

Type sequenceType(const Type &element, uint64_t length, uint64_t stride) {
  Type type = scalarType(element.width, element.format);
  type.element = &element;
  type.length = length;
  type.stride = stride;
  type.bytes = llvm::SaturatingMultiply(length, std::max(stride, element.bytes));
  type.scalars = llvm::SaturatingMultiply(length, element.scalars);
  return type;
}

} // namespace

runtime::Result<std::unique_ptr<Module>> Module::read(const runtime::Launch &launch) {
  if (MaybeError error = validate(launch.spirv))
    return *error;
  auto module = std::make_unique<Module>();
  module->block = launch.block;
  module->decode(launch.spirv);
  for (const Instruction &instruction : module->instructions) {
    if (instruction.op == spv::OpFunction)
      break;
    if (MaybeError error = module->declare(instruction, launch))
      return *error;
    ++module->firstFunction;
  }
  if (module->entryPoint == 0)
    return unsupported("the module has no compute entry point '" + std::string(launch.entryPoint) +
                       "'");
  if (MaybeError error = module->readExecutionModes())
    return *error;
  return module;
}

void Module::decode(Words words) {
  idBound = words[kBoundWord];
  definitions.resize(idBound);
  types.resize(idBound);
  types[0] = std::make_unique<Type>();
  instructions = instructionsOf(words);
  for (uint32_t index = 0; index < instructions.size(); ++index)
    definitions[instructions[index].result] = index;
}

MaybeError Module::declare(const Instruction &instruction, const runtime::Launch &launch) {
  const Words operands = instruction.operands;
  switch (instruction.op) {
  case spv::OpCapability:
    if (operands[0] == spv::CapabilityKernel || operands[0] == spv::CapabilityAddresses ||
        operands[0] == spv::CapabilityLinkage)
      return unsupported("the module is not for Vulkan");
    return std::nullopt;
  case spv::OpExtInstImport:
    if (stringAt(operands) == "GLSL.std.450")
      glslSet = instruction.result;
    return std::nullopt;
  case spv::OpEntryPoint:
    if (operands[0] == spv::ExecutionModelGLCompute &&
        stringAt(operands.subspan(2)) == launch.entryPoint)
      entryPoint = operands[1];
    return std::nullopt;
  case spv::OpDecorate:
    decorations[{operands[0], operands[1]}] = operands.size() > 2 ? operands[2] : 0;
    if (operands[1] == spv::DecorationBuiltIn && operands[2] == spv::BuiltInWorkgroupSize &&
        definitionOf(operands[0]).op != spv::OpVariable) {
      workgroupSizeConstant = operands[0];
      specializesBlock = true;
    }
    return std::nullopt;
  case spv::OpMemberDecorate:
    if (operands[2] == spv::DecorationMatrixStride)
      return unsupported("the module has a matrix in a buffer");
    if (operands[2] == spv::DecorationOffset)
      memberOffsets[{operands[0], operands[1]}] = operands[3];
    return std::nullopt;
  case spv::OpExecutionModeId:
    specializesBlock |= operands[1] == spv::ExecutionModeLocalSizeId;
    return std::nullopt;
  case spv::OpDecorationGroup:
  case spv::OpTypeForwardPointer:
    return unsupported("the module has decoration groups or forward pointers");
  default:
    const bool isType =
        instruction.result != 0 && instruction.type == 0 && instruction.op != spv::OpString;
    return isType ? declareType(instruction) : std::nullopt;
  }
}

MaybeError Module::declareType(const Instruction &instruction) {
  const Words operands = instruction.operands;
  const std::optional<uint32_t> stride = decoration(instruction.result, spv::DecorationArrayStride);
  Type &declared = *(types[instruction.result] = std::make_unique<Type>());
  if (instruction.op == newer::OpTypeCooperativeMatrix) {
    const Type &element = type(operands[0]);
    declared =
        sequenceType(element, literalOf(operands[2]) * literalOf(operands[3]), element.bytes);
    declared.columns = literalOf(operands[3]);
    return std::nullopt;
  }
  switch (instruction.op) {
  case spv::OpTypeVoid:
  case spv::OpTypeFunction:
    break;
  case spv::OpTypeBool:
    declared = scalarType(1);
    break;
  case spv::OpTypeInt:
    declared = scalarType(operands[0]);
    break;
  case spv::OpTypeFloat: {
    // With no encoding operand it is IEEE 754's format of that width, which MLIR names so.
    const std::optional<ElementType> known = elementTypeNamed("f" + std::to_string(operands[0]));
    if (!known || operands.size() > 1)
      return unsupported("the module has a float of an unknown format");
    declared = scalarType(widthOf(*known), formatOf(*known));
    break;
  }
  case spv::OpTypePointer:
    declared = scalarType(64);
    declared.pointee = &type(operands[1]);
    declared.stride = stride.value_or(declared.pointee->bytes);
    break;
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
    declared = sequenceType(type(operands[0]), operands[1], type(operands[0]).bytes);
    break;
  case spv::OpTypeArray:
  case spv::OpTypeRuntimeArray: {
    const bool isSized = instruction.op == spv::OpTypeArray;
    if (isSized && definitionOf(operands[1]).op != spv::OpConstant &&
        definitionOf(operands[1]).op != spv::OpSpecConstant)
      return unsupported("an array's length is computed");
    declared = sequenceType(type(operands[0]), isSized ? literalOf(operands[1]) : 0,
                            stride.value_or(type(operands[0]).bytes));
    break;
  }
  case spv::OpTypeStruct:
    layOutStruct(instruction, declared);
    break;
  default:
    return unsupported("the module has a type with opcode " + std::to_string(instruction.op));
  }
  if (declared.bytes > kMaxTypeBytes || declared.scalars > kMaxTypeBytes)
    return unsupported("a type is too large");
  return std::nullopt;
}

void Module::layOutStruct(const Instruction &instruction, Type &declared) const {
  for (Id memberType : instruction.operands) {
    const auto offset = memberOffsets.find({instruction.result, declared.members.size()});
    const Type::Member member{&type(memberType),
                              offset == memberOffsets.end() ? declared.bytes : offset->second,
                              declared.scalars};
    declared.members.push_back(member);
    declared.bytes = std::max(declared.bytes, member.byteOffset + member.type->bytes);
    declared.scalars += member.type->scalars;
  }
}

MaybeError Module::readExecutionModes() {
  for (const Instruction &instruction : instructions) {
    const bool takesIds = instruction.op == spv::OpExecutionModeId;
    if ((!takesIds && instruction.op != spv::OpExecutionMode) ||
        instruction.operands[0] != entryPoint)
      continue;
    const uint32_t mode = instruction.operands[1];
    const Words values = instruction.operands.subspan(2);
    if (mode == spv::ExecutionModeLocalSize || mode == spv::ExecutionModeLocalSizeId)
      for (size_t axis = 0; axis < localSize.size(); ++axis)
        localSize[axis] = takesIds ? literalOf(values[axis]) : values[axis];
    else if (mode == spv::ExecutionModeSignedZeroInfNanPreserve)
      preservedWidths |= values[0];
    else if (mode == newer::kFastMathDefaultMode)
      preservedWidths |= literalOf(values[1]) == 0 ? type(values[0]).width : 0;
    else if (mode == spv::ExecutionModeDenormPreserve)
      denormalWidths |= values[0];
    else if (mode == spv::ExecutionModeRoundingModeRTZ ||
             mode == spv::ExecutionModeDenormFlushToZero)
      return unsupported("the module asks for rounding toward zero, or for flushing");
  }
  return std::nullopt;
}

std::optional<uint32_t> Module::decoration(Id id, spv::Decoration wanted) const {
  const auto found = decorations.find({id, wanted});
  return found == decorations.end() ? std::nullopt : std::optional(found->second);
}

uint64_t Module::literalOf(Id constant) const {
  const std::optional<uint32_t> specId = decoration(constant, spv::DecorationSpecId);
  if (specializesBlock && specId && *specId < block.size())
    return block[*specId];
  const Instruction &definition = definitionOf(constant);
  if (definition.op != spv::OpConstant && definition.op != spv::OpSpecConstant)
    return 0;
  const Words words = definition.operands;
  const uint64_t bits = words[0] | (words.size() > 1 ? uint64_t{words[1]} << 32 : 0);
  return bits & llvm::maskTrailingOnes<uint64_t>(typeOf(constant).width);
}

} // namespace vksmith::spirv_eval
