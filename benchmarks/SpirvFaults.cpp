// Each fault changes every instruction of one kind, after validation, as a driver's would.
#include "benchmarks/PlantedFaults.h"
#include "conformance/spirv/Instructions.h"

#include "llvm/ADT/DenseMap.h"

#include <spirv/unified1/GLSL.std.450.h>

namespace vksmith::benchmarks {
namespace {

using enum spv::Op;

/// Of the scalar or vector that an instruction gives or, if that is boolean, compares.
struct Shape {
  uint32_t width = 0;
  bool isVector = false;
};

struct Site {
  spv::Op op;
  uint32_t &head;
  std::span<uint32_t> operands;
  Shape shape;

  bool become(spv::Op other) const {
    head = (head & ~spv::OpCodeMask) | other;
    return true;
  }
};

using Edit = std::function<bool(const Site &)>;

bool editAll(std::vector<uint32_t> &spirv, const Edit &edit) {
  llvm::DenseMap<uint64_t, Shape> shapes;
  std::vector<uint32_t> edited(spirv.begin(), spirv.begin() + 5);
  bool isPlanted = false;
  for (const auto &[op, type, result, operands, offset] : spirv_eval::instructionsOf(spirv)) {
    Shape shape = shapes.lookup(type);
    if (op == OpTypeInt || op == OpTypeFloat)
      shape = {operands[0]};
    else if (op == OpTypeVector)
      shape = {shapes.lookup(operands[0]).width, true};
    if (result != 0)
      shapes[result] = shape;
    if (shape.width == 0 && type != 0 && !operands.empty())
      shape = shapes.lookup(operands[0]);
    std::span<uint32_t> words(&spirv[offset], spirv[offset] >> spv::WordCountShift);
    isPlanted |= edit({op, words[0], words.last(operands.size()), shape});
    if ((words[0] & spv::OpCodeMask) != OpNop)
      edited.insert(edited.end(), words.begin(), words.end());
  }
  spirv = std::move(edited);
  return isPlanted;
}

Edit opcode(spv::Op from, spv::Op to) {
  return [=](const Site &site) { return site.op == from && site.become(to); };
}

Edit operand(spv::Op op, size_t position, uint32_t from, uint32_t to) {
  return [=](const Site &site) {
    bool matches = site.op == op && site.operands[position] == from;
    if (matches)
      site.operands[position] = to;
    return matches;
  };
}

Edit glsl(GLSLstd450 from, GLSLstd450 to) { return operand(OpExtInst, 1, from, to); }

Edit swapped(spv::Op op, size_t first, size_t second) {
  return [=](const Site &site) {
    if (site.op == op)
      std::swap(site.operands[first], site.operands[second]);
    return site.op == op;
  };
}

/// For an instruction that can take the id at `from` in the place of that at `to`.
Edit copied(spv::Op op, size_t from, size_t to) {
  return [=](const Site &site) {
    if (site.op == op)
      site.operands[to] = site.operands[from];
    return site.op == op;
  };
}

Edit decoration(spv::Decoration kind, uint32_t from, uint32_t to) {
  return [=](const Site &site) {
    return site.op == OpDecorate && site.operands[1] == kind &&
           operand(OpDecorate, 2, from, to)(site);
  };
}

/// A branch that has such a control goes the other way.
Edit afterMerge(spv::Op merge, uint32_t control) {
  return [=, follows = std::make_shared<bool>()](const Site &site) {
    return std::exchange(*follows,
                         site.op == merge &&
                             (site.operands[merge == OpLoopMerge ? 2 : 1] & control) != 0) &&
           swapped(OpBranchConditional, 1, 2)(site);
  };
}

/// The first case of a switch is never taken.
bool loseCase(const Site &site) {
  bool hasCase = site.op == OpSwitch && site.operands.size() > 2;
  if (hasCase)
    site.operands[2] ^= 0x40;
  return hasCase;
}

Edit onWidth(uint32_t width, const Edit &edit) {
  return [=](const Site &site) { return site.shape.width == width && edit(site); };
}

Edit onVectors(const Edit &edit) {
  return [=](const Site &site) { return site.shape.isVector && edit(site); };
}

Edit stride(uint32_t from, uint32_t to) { return decoration(spv::DecorationArrayStride, from, to); }

Edit builtIn(spv::BuiltIn from, spv::BuiltIn to) {
  return decoration(spv::DecorationBuiltIn, from, to);
}

} // namespace

std::vector<PlantedFault> spirvFaults() {
  const std::pair<const char *, Edit> edits[] = {
      {"sign.sdiv-as-udiv", opcode(OpSDiv, OpUDiv)},
      {"sign.udiv-as-sdiv-i64", onWidth(64, opcode(OpUDiv, OpSDiv))},
      {"sign.umod-as-smod-i16", onWidth(16, opcode(OpUMod, OpSMod))},
      {"sign.ashr-as-lshr", opcode(OpShiftRightArithmetic, OpShiftRightLogical)},
      {"sign.lshr-as-ashr-i8", onWidth(8, opcode(OpShiftRightLogical, OpShiftRightArithmetic))},
      {"sign.sext-as-zext", opcode(OpSConvert, OpUConvert)},
      {"sign.slt-as-ult-i64", onWidth(64, opcode(OpSLessThan, OpULessThan))},
      {"sign.smin-as-umin", glsl(GLSLstd450SMin, GLSLstd450UMin)},
      {"sign.umax-as-smax-vector", onVectors(glsl(GLSLstd450UMax, GLSLstd450SMax))},
      {"sign.uitofp-as-sitofp", opcode(OpConvertUToF, OpConvertSToF)},
      {"sign.fptoui-as-fptosi", opcode(OpConvertFToU, OpConvertFToS)},
      {"sign.smulextended-as-unsigned", opcode(OpSMulExtended, OpUMulExtended)},

      {"compare.slt-as-sle", opcode(OpSLessThan, OpSLessThanEqual)},
      {"compare.ule-as-ult", opcode(OpULessThanEqual, OpULessThan)},
      {"compare.sge-as-sgt", opcode(OpSGreaterThanEqual, OpSGreaterThan)},
      {"compare.ugt-as-uge", opcode(OpUGreaterThan, OpUGreaterThanEqual)},
      {"compare.olt-as-ole", opcode(OpFOrdLessThan, OpFOrdLessThanEqual)},
      {"compare.oge-as-ogt", opcode(OpFOrdGreaterThanEqual, OpFOrdGreaterThan)},

      {"order.oeq-as-ueq", opcode(OpFOrdEqual, OpFUnordEqual)},
      {"order.ogt-as-ugt", opcode(OpFOrdGreaterThan, OpFUnordGreaterThan)},
      {"order.une-as-one", opcode(OpFUnordNotEqual, OpFOrdNotEqual)},
      {"order.ule-as-ole", opcode(OpFUnordLessThanEqual, OpFOrdLessThanEqual)},
      {"order.isnan-as-isinf", opcode(OpIsNan, OpIsInf)},

      {"round.floor-as-trunc", glsl(GLSLstd450Floor, GLSLstd450Trunc)},
      {"round.ceil-as-roundeven", glsl(GLSLstd450Ceil, GLSLstd450RoundEven)},
      {"round.roundeven-as-floor", glsl(GLSLstd450RoundEven, GLSLstd450Floor)},
      {"round.floor-as-ceil-f64", onWidth(64, glsl(GLSLstd450Floor, GLSLstd450Ceil))},

      {"math.exp-as-exp2", glsl(GLSLstd450Exp, GLSLstd450Exp2)},
      {"math.fsub-swapped-f16", onWidth(16, swapped(OpFSub, 0, 1))},
      {"vector.lane-3-as-2", operand(OpCompositeExtract, 1, 3, 2)},
      {"vector.lanes-swapped", onVectors(swapped(OpCompositeConstruct, 0, 1))},
      {"logic.or-as-xor", opcode(OpLogicalOr, OpLogicalNotEqual)},

      {"memory.barrier-dropped", opcode(OpControlBarrier, OpNop)},
      {"memory.stride-8-as-16", stride(8, 16)},
      {"memory.stride-2-as-4", stride(2, 4)},

      {"atomic.add-as-sub", opcode(OpAtomicIAdd, OpAtomicISub)},
      {"atomic.smax-as-umax", opcode(OpAtomicSMax, OpAtomicUMax)},
      {"atomic.umin-as-smin", opcode(OpAtomicUMin, OpAtomicSMin)},
      {"atomic.or-as-xor", opcode(OpAtomicOr, OpAtomicXor)},
      {"atomic.and-as-exchange", opcode(OpAtomicAnd, OpAtomicExchange)},

      {"subgroup.smin-as-umin", opcode(OpGroupNonUniformSMin, OpGroupNonUniformUMin)},
      {"subgroup.xor-as-or", opcode(OpGroupNonUniformBitwiseXor, OpGroupNonUniformBitwiseOr)},
      {"subgroup.fadd-as-fmul", opcode(OpGroupNonUniformFAdd, OpGroupNonUniformFMul)},
      {"subgroup.sum-as-scan", operand(OpGroupNonUniformIAdd, 1, spv::GroupOperationReduce,
                                       spv::GroupOperationInclusiveScan)},
      {"subgroup.shuffle-as-xor", opcode(OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor)},

      {"id.count-as-workgroup", builtIn(spv::BuiltInNumWorkgroups, spv::BuiltInWorkgroupId)},
      {"id.subgroup-as-count", builtIn(spv::BuiltInSubgroupId, spv::BuiltInNumSubgroups)},

      // One or more for each form that has instructions of its own.
      {"form.copy-reversed", swapped(OpCopyMemory, 0, 1)},
      {"form.atomic-increment-as-decrement", opcode(OpAtomicIIncrement, OpAtomicIDecrement)},
      {"form.atomic-xor-as-or", opcode(OpAtomicXor, OpAtomicOr)},
      {"form.field-sextract-as-uextract", opcode(OpBitFieldSExtract, OpBitFieldUExtract)},
      {"form.field-insert-swapped", swapped(OpBitFieldInsert, 0, 1)},
      {"form.reverse-as-not", opcode(OpBitReverse, OpNot)},
      {"form.flattened-branch-swapped",
       afterMerge(OpSelectionMerge, spv::SelectionControlFlattenMask)},
      {"form.sdot-as-sudot", opcode(OpSDot, OpSUDot)},
      {"form.float-atomic-max-as-min", opcode(OpAtomicFMaxEXT, OpAtomicFMinEXT)},
      {"form.dot-of-itself", copied(OpDot, 0, 1)},
      {"form.cross-as-reflect", glsl(GLSLstd450Cross, GLSLstd450Reflect)},
      {"form.sclamp-as-uclamp", glsl(GLSLstd450SClamp, GLSLstd450UClamp)},
      {"form.smsb-as-umsb", glsl(GLSLstd450FindSMsb, GLSLstd450FindUMsb)},
      {"form.fract-as-floor", glsl(GLSLstd450Fract, GLSLstd450Floor)},
      {"form.negate-as-not", opcode(OpSNegate, OpNot)},
      {"form.srem-as-smod", opcode(OpSRem, OpSMod)},
      {"form.borrow-as-carry", opcode(OpISubBorrow, OpIAddCarry)},
      {"form.any-as-all", opcode(OpAny, OpAll)},
      {"form.outer-product-swapped", swapped(OpOuterProduct, 0, 1)},
      {"form.snorm-as-unorm", glsl(GLSLstd450PackSnorm4x8, GLSLstd450PackUnorm4x8)},
      {"form.pointer-equal-as-unequal", opcode(OpPtrEqual, OpPtrNotEqual)},
      {"form.spec-true-as-false", opcode(OpSpecConstantTrue, OpSpecConstantFalse)},
      {"form.vote-all-as-any", opcode(OpGroupNonUniformAll, OpGroupNonUniformAny)},
      {"form.ballot-lowest-as-highest",
       opcode(OpGroupNonUniformBallotFindLSB, OpGroupNonUniformBallotFindMSB)},
      {"form.exclusive-as-inclusive",
       operand(OpGroupNonUniformIAdd, 1, spv::GroupOperationExclusiveScan,
               spv::GroupOperationInclusiveScan)},
      {"form.shuffle-xor-as-shuffle",
       opcode(OpGroupNonUniformShuffleXor, OpGroupNonUniformShuffle)},
      {"form.switch-case-lost", loseCase},
      {"form.vector-shuffle-swapped", swapped(OpVectorShuffle, 2, 3)},
  };
  std::vector<PlantedFault> faults;
  for (const auto &[name, edit] : edits)
    faults.push_back({name, [edit](FaultyLaunch &faulty) { return editAll(faulty.spirv, edit); }});
  return faults;
}

} // namespace vksmith::benchmarks
