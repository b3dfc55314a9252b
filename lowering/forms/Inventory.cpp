#include "lowering/forms/Inventory.h"

#include "lowering/forms/Module.h"

#include "llvm/ADT/StringExtras.h"

#include <spirv-tools/libspirv.h>

namespace vksmith::forms {
namespace {

using llvm::StringRef;
using enum Feature;

/// From number 1 on.
constexpr StringRef kGlslNames =
    "Round RoundEven Trunc FAbs SAbs FSign SSign Floor Ceil Fract Radians Degrees Sin Cos Tan Asin "
    "Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Atan2 Pow Exp Log Exp2 Log2 Sqrt InverseSqrt "
    "Determinant MatrixInverse Modf ModfStruct FMin UMin SMin FMax UMax SMax FClamp UClamp SClamp "
    "FMix IMix Step SmoothStep Fma Frexp FrexpStruct Ldexp PackSnorm4x8 PackUnorm4x8 PackSnorm2x16 "
    "PackUnorm2x16 PackHalf2x16 PackDouble2x32 UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16 "
    "UnpackSnorm4x8 UnpackUnorm4x8 UnpackDouble2x32 Length Distance Cross Normalize FaceForward "
    "Reflect Refract FindILsb FindSMsb FindUMsb InterpolateAtCentroid InterpolateAtSample "
    "InterpolateAtOffset NMin NMax NClamp";

llvm::ArrayRef<StringRef> glslNames() {
  static const auto kNames = llvm::to_vector(llvm::split(kGlslNames, ' '));
  return kNames;
}

struct Opcodes {
  spv::Op first, last;
  FeatureSet needs = {};
  uint32_t leastSpirvMinor = 0;
};

using namespace spv;

constexpr Opcodes kUsable[] = {
    {OpUndef, OpUndef},
    {OpConstantTrue, OpConstantComposite},
    {OpConstantNull, OpConstantNull},
    {OpSpecConstantTrue, OpSpecConstantOp},
    {OpFunctionParameter, OpFunctionParameter},
    {OpFunctionCall, OpFunctionCall},
    {OpVariable, OpVariable},
    {OpLoad, OpCopyMemory},
    {OpAccessChain, OpInBoundsAccessChain},
    {OpPtrAccessChain, OpPtrAccessChain, {VariablePointers}},
    {OpArrayLength, OpArrayLength},
    {OpVectorExtractDynamic, OpTranspose},
    {OpConvertFToU, OpConvertUToF},
    {OpUConvert, OpSConvert, {Int64}},
    {OpFConvert, OpFConvert, {Float64}},
    {OpQuantizeToF16, OpQuantizeToF16},
    {OpConvertPtrToU, OpConvertPtrToU, {BufferAddresses, Int64}},
    {OpConvertUToPtr, OpConvertUToPtr, {BufferAddresses, Int64}},
    {OpBitcast, OpBitcast},
    {OpSNegate, OpSMulExtended},
    {OpAny, OpIsInf},
    {OpLogicalEqual, OpFUnordGreaterThanEqual},
    {OpShiftRightLogical, OpBitCount},
    {OpControlBarrier, OpMemoryBarrier},
    {OpAtomicLoad, OpAtomicCompareExchange},
    {OpAtomicIIncrement, OpAtomicXor},
    {OpPhi, OpSelectionMerge},
    {OpBranch, OpSwitch},
    {OpReturn, OpUnreachable},
    {OpGroupNonUniformElect, OpGroupNonUniformElect, {SubgroupBasic}},
    {OpGroupNonUniformAll, OpGroupNonUniformAllEqual, {SubgroupVote}},
    {OpGroupNonUniformBroadcast, OpGroupNonUniformBallotFindMSB, {SubgroupBallot}},
    {OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor, {SubgroupShuffle}},
    {OpGroupNonUniformShuffleUp, OpGroupNonUniformShuffleDown, {SubgroupShuffleRelative}},
    {OpGroupNonUniformIAdd, OpGroupNonUniformLogicalXor, {SubgroupArithmetic}},
    {OpGroupNonUniformQuadBroadcast, OpGroupNonUniformQuadSwap, {SubgroupQuad}},
    {OpCopyLogical, OpPtrNotEqual, {VariablePointers}, 4},
    {OpPtrDiff, OpPtrDiff, {VariablePointers}, 4},
    {OpSDot, OpSUDotAccSat, {PackedDotProduct}},
    {OpAtomicFMinEXT, OpAtomicFMaxEXT, {FloatAtomicMinMax}},
    {OpAtomicFAddEXT, OpAtomicFAddEXT, {FloatAtomicAdd}},
};

constexpr uint32_t kFirstMatrixOp = 4457;
/// The SPIRV-Tools that is linked in may not know them.
constexpr const char *kMatrixOps[] = {"OpCooperativeMatrixLoadKHR", "OpCooperativeMatrixStoreKHR",
                                      "OpCooperativeMatrixMulAddKHR",
                                      "OpCooperativeMatrixLengthKHR"};

std::string nameOf(spv::Op op) {
  return op - kFirstMatrixOp < std::size(kMatrixOps) ? kMatrixOps[op - kFirstMatrixOp]
                                                     : std::string("Op") + spvOpcodeString(op);
}

std::string nameOfCapability(uint32_t number) {
  for (const SpirvRequirement &row : spirv_column::kRows)
    for (std::optional<SpirvCapability> known : {row.capability, row.impliedCapability})
      if (known && known->number == number)
        return (kCapabilityPrefix + known->name).str();
  return kCapabilityPrefix.str() + (number == CapabilityShader   ? "Shader"
                                    : number == CapabilityMatrix ? "Matrix"
                                                                 : std::to_string(number));
}

} // namespace

std::string nameOf(const Instruction &instruction) {
  if (instruction.op == OpExtInst && instruction[1] - 1 < glslNames().size())
    return glslNames()[instruction[1] - 1].str();
  return nameOf(instruction.op);
}

std::string instructionNamed(StringRef name) {
  static const std::vector<std::string> kAll = usableInstructions({FeatureSet::all(), 6});
  auto found = llvm::find_if(kAll, [&](StringRef each) { return name.equals_insensitive(each); });
  return found == kAll.end() || StringRef(*found).starts_with(kCapabilityPrefix) ? "" : *found;
}

std::map<std::string, uint64_t> countInstructions(llvm::ArrayRef<uint32_t> spirv) {
  std::map<std::string, uint64_t> counts;
  std::optional<Module> module = llvm::expectedToOptional(Module::parse(spirv));
  if (!module)
    return counts;
  auto count = [&](const Instruction &instruction) { ++counts[nameOf(instruction)]; };
  for (const Instruction &capability : module->capabilities)
    ++counts[nameOfCapability(capability[0])];
  for (const Instruction &global : module->globals)
    if (global.type != 0)
      count(global);
  for (const Function &function : module->functions)
    llvm::for_each(llvm::drop_begin(function.head), count);
  module->forEachInstruction(count);
  return counts;
}

std::vector<std::string> usableInstructions(const Target &target) {
  std::set<std::string> names = {nameOfCapability(CapabilityShader),
                                 nameOfCapability(CapabilityMatrix)};
  target.features.forEach([&](Feature feature) {
    const SpirvRequirement &row = spirvRequirementOf(feature);
    for (std::optional<SpirvCapability> each : {row.capability, row.impliedCapability})
      if (each)
        names.insert(nameOfCapability(each->number));
  });
  for (const Opcodes &row : kUsable)
    if (row.needs.without(target.features).empty() && target.spirvMinor >= row.leastSpirvMinor)
      for (uint32_t op = row.first; op <= row.last; ++op)
        names.insert(nameOf(static_cast<spv::Op>(op)));
  if (target.has(CooperativeMatrix))
    names.insert(std::begin(kMatrixOps), std::end(kMatrixOps));
  // The ranges have gaps. IMix is reserved, and only fragment shaders interpolate.
  names.erase("Opunknown");
  for (StringRef name : glslNames())
    if (name != "IMix" && !name.starts_with("Interpolate") &&
        (target.has(Float64) || !name.contains("Double")))
      names.emplace(name);
  return {names.begin(), names.end()};
}

} // namespace vksmith::forms
