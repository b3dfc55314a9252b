// The instructions that the active lanes of a subgroup execute together.
#include "conformance/spirv/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace vksmith::spirv_eval {
namespace {

constexpr unsigned kBallotWordBits = 32;

std::optional<Opcode> arithmeticOf(spv::Op op) {
  // In the order of their opcodes.
  constexpr Opcode kOps[] = {
      spv::OpIAdd,          spv::OpFAdd,          spv::OpIMul,          spv::OpFMul,
      glsl(GLSLstd450SMin), glsl(GLSLstd450UMin), glsl(GLSLstd450NMin), glsl(GLSLstd450SMax),
      glsl(GLSLstd450UMax), glsl(GLSLstd450NMax), spv::OpBitwiseAnd,    spv::OpBitwiseOr,
      spv::OpBitwiseXor,    spv::OpLogicalAnd,    spv::OpLogicalOr,     spv::OpLogicalNotEqual};
  static_assert(spv::OpGroupNonUniformLogicalXor - spv::OpGroupNonUniformIAdd + 1 ==
                std::size(kOps));
  if (op < spv::OpGroupNonUniformIAdd || op > spv::OpGroupNonUniformLogicalXor)
    return std::nullopt;
  return kOps[op - spv::OpGroupNonUniformIAdd];
}

uint64_t identityOf(Opcode code, const Type &type) {
  const unsigned width = type.width;
  switch (code) {
  case spv::OpIMul:
    return 1;
  case spv::OpFMul:
    return encodeFloat(1, type.format);
  case glsl(GLSLstd450NMin):
    return encodeFloat(INFINITY, type.format);
  case glsl(GLSLstd450NMax):
    return encodeFloat(-INFINITY, type.format);
  case glsl(GLSLstd450SMin):
    return maskOf(width - 1);
  case glsl(GLSLstd450SMax):
    return maskOf(width - 1) + 1;
  case glsl(GLSLstd450UMin):
  case spv::OpBitwiseAnd:
  case spv::OpLogicalAnd:
    return maskOf(width);
  default:
    return 0;
  }
}

bool contributes(uint32_t operation, uint64_t source, uint64_t lane, uint64_t clusterSize) {
  if (operation == spv::GroupOperationInclusiveScan)
    return source <= lane;
  if (operation == spv::GroupOperationExclusiveScan)
    return source < lane;
  return source / clusterSize == lane / clusterSize;
}

} // namespace

void Interpreter::executeGroupOp(const Instruction &instruction, Lanes lanes) {
  if (instruction.op == spv::OpControlBarrier)
    return;
  if (instruction.op == newer::OpMatrixStore) {
    active = lanes.front();
    return moveMatrix(instruction);
  }
  if (valueIn(lanes[0], instruction.operands[0])[0].bits != spv::ScopeSubgroup)
    return stopUnsupported();
  for (Invocation *lane : lanes) {
    active = lane;
    if (const std::optional<Opcode> code = arithmeticOf(instruction.op)) {
      accumulate(instruction, *code, lanes);
      continue;
    }
    switch (instruction.op) {
    case spv::OpGroupNonUniformElect:
      scalar(instruction.result) = {lane == lanes.front()};
      break;
    case spv::OpGroupNonUniformAll:
    case spv::OpGroupNonUniformAny:
    case spv::OpGroupNonUniformAllEqual:
    case spv::OpGroupNonUniformBallot:
      vote(instruction, lanes);
      break;
    case spv::OpGroupNonUniformInverseBallot:
    case spv::OpGroupNonUniformBallotBitExtract:
    case spv::OpGroupNonUniformBallotBitCount:
    case spv::OpGroupNonUniformBallotFindLSB:
    case spv::OpGroupNonUniformBallotFindMSB:
      inspectBallot(instruction);
      break;
    default:
      exchange(instruction, lanes);
    }
  }
}

void Interpreter::vote(const Instruction &instruction, Lanes lanes) {
  const Id operand = instruction.operands[1];
  const Type &type = module.typeOf(operand);
  const Scalars result = value(instruction.result);
  const bool isAny = instruction.op == spv::OpGroupNonUniformAny;
  const bool isBallot = instruction.op == spv::OpGroupNonUniformBallot;
  std::ranges::fill(result, Scalar{!isAny && !isBallot});
  for (Invocation *lane : lanes)
    for (auto [theirs, own] : llvm::zip(valueIn(lane, operand), value(operand))) {
      Scalar answer = theirs;
      if (instruction.op == spv::OpGroupNonUniformAllEqual)
        answer =
            apply({type.isFloat ? spv::OpFOrdEqual : spv::OpIEqual, type.width, 1, type.format},
                  {theirs, own});
      const unsigned bit = isBallot ? laneOf(lane) : 0, shift = bit % kBallotWordBits;
      Scalar &word = result[bit / kBallotWordBits];
      word = combine(isAny || isBallot ? spv::OpBitwiseOr : spv::OpBitwiseAnd,
                     module.type(instruction.type), word,
                     {answer.bits << shift, (answer.undefined & 1) << shift, answer.origin});
    }
}

void Interpreter::inspectBallot(const Instruction &instruction) {
  const spv::Op op = instruction.op;
  const bool counts = op == spv::OpGroupNonUniformBallotBitCount;
  const Scalars words = value(instruction.operands[counts ? 2 : 1]);
  const unsigned width = module.type(instruction.type).width;
  Scalar &result = scalar(instruction.result);
  llvm::SmallVector<uint64_t> set;
  for (unsigned bit = 0; bit < subgroupSize; ++bit) {
    const Scalar &word = words[bit / kBallotWordBits];
    if (word.undefined != 0) {
      result = {0, maskOf(width), word.origin};
      return;
    }
    if (word.bits >> bit % kBallotWordBits & 1)
      set.push_back(bit);
  }
  if (counts)
    result = {static_cast<uint64_t>(llvm::count_if(set, [&](uint64_t bit) {
      return contributes(instruction.operands[1], bit, laneOf(active), subgroupSize);
    }))};
  else if (op == spv::OpGroupNonUniformInverseBallot)
    result = {llvm::is_contained(set, laneOf(active))};
  else if (op == spv::OpGroupNonUniformBallotBitExtract)
    result = {llvm::is_contained(set, scalar(instruction.operands[2]).bits)};
  else if (set.empty())
    result = undefinedValue(width, Reason::EmptyBallot);
  else
    result = {op == spv::OpGroupNonUniformBallotFindLSB ? set.front() : set.back()};
}

void Interpreter::exchange(const Instruction &instruction, Lanes lanes) {
  const Words operands = instruction.operands;
  const Scalar selector = operands.size() > 2 ? scalar(operands[2]) : Scalar();
  const uint64_t lane = laneOf(active);
  uint64_t source = selector.bits;
  switch (instruction.op) {
  case spv::OpGroupNonUniformBroadcast:
  case spv::OpGroupNonUniformShuffle:
    break;
  case spv::OpGroupNonUniformBroadcastFirst:
    source = laneOf(lanes.front());
    break;
  case spv::OpGroupNonUniformShuffleXor:
    source = lane ^ selector.bits;
    break;
  case spv::OpGroupNonUniformShuffleUp:
    source = lane - selector.bits;
    break;
  case spv::OpGroupNonUniformShuffleDown:
    source = lane + selector.bits;
    break;
  case spv::OpGroupNonUniformQuadBroadcast:
    source = selector.bits < 4 ? lane - lane % 4 + selector.bits : UINT64_MAX;
    break;
  case spv::OpGroupNonUniformQuadSwap:
    source = lane ^ (selector.bits + 1);
    break;
  case spv::OpGroupNonUniformRotateKHR: {
    const uint64_t cluster = operands.size() > 3 ? scalar(operands[3]).bits : subgroupSize;
    if (!llvm::isPowerOf2_64(cluster) || cluster > subgroupSize)
      return stopUndefined(Reason::ClusterTooLarge);
    source = lane - lane % cluster + (lane + selector.bits) % cluster;
    break;
  }
  default:
    return stopUnsupported();
  }
  const auto *found =
      llvm::find_if(lanes, [&](Invocation *other) { return laneOf(other) == source; });
  const unsigned width = module.type(instruction.type).width;
  if (selector.undefined != 0)
    std::ranges::fill(value(instruction.result), Scalar{0, maskOf(width), selector.origin});
  else if (found == lanes.end())
    std::ranges::fill(value(instruction.result), undefinedValue(width, Reason::InactiveLane));
  else
    assign(instruction.result, valueIn(*found, operands[1]));
  loosenMoved(module.type(instruction.type), value(instruction.result));
}

void Interpreter::accumulate(const Instruction &instruction, Opcode code, Lanes lanes) {
  const Words operands = instruction.operands;
  const Type &type = module.type(instruction.type);
  const uint32_t operation = operands[1];
  if (operation > spv::GroupOperationClusteredReduce)
    return stopUnsupported();
  const uint64_t cluster =
      operation == spv::GroupOperationClusteredReduce ? scalar(operands.back()).bits : subgroupSize;
  if (!llvm::isPowerOf2_64(cluster) || cluster > subgroupSize)
    return stopUndefined(Reason::ClusterTooLarge);
  const bool skipsNan = code == glsl(GLSLstd450NMin) || code == glsl(GLSLstd450NMax);
  for (auto [element, result] : llvm::enumerate(value(instruction.result))) {
    std::optional<Scalar> total;
    for (Invocation *lane : lanes) {
      const Scalar &term = valueIn(lane, operands[2])[element];
      if (contributes(operation, laneOf(lane), laneOf(active), cluster))
        total = total ? combine(code, type, *total, term) : term;
    }
    result = total.value_or(Scalar{identityOf(code, type)});
    if (skipsNan && result.undefined == 0 && std::isnan(decodeFloat(result.bits, type.format)))
      result = undefinedValue(type.width, Reason::AllLanesNan, result.bits);
  }
}

} // namespace vksmith::spirv_eval
