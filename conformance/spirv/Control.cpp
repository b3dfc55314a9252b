// Runs one invocation: branches, calls, and the instructions at which it waits.
#include "conformance/spirv/Interpreter.h"

namespace vksmith::spirv_eval {
namespace {

using State = Invocation::State;

bool isGroupOp(spv::Op op) {
  return (op >= spv::OpGroupNonUniformElect && op <= spv::OpGroupNonUniformQuadSwap) ||
         op == spv::OpGroupNonUniformRotateKHR;
}

bool isAtomic(spv::Op op) {
  return (op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor) || op == spv::OpAtomicFAddEXT ||
         op == spv::OpAtomicFMinEXT || op == spv::OpAtomicFMaxEXT;
}

} // namespace

void Interpreter::resume(Invocation &invocation) {
  active = &invocation;
  while (invocation.state == State::Running && !isStopped()) {
    current = invocation.next++;
    if (stepsLeft-- == 0)
      return stopUnsupported("the step budget is spent");
    const Instruction &instruction = module.instructions[current];
    execute(instruction);
    if (liberties != Liberties::None && movesWithinRegisters(instruction.op))
      loosenMoved(module.type(instruction.type), value(instruction.result));
  }
}

void Interpreter::execute(const Instruction &instruction) {
  const Words operands = instruction.operands;
  if (instruction.op == newer::OpMatrixLoad)
    return moveMatrix(instruction);
  if (instruction.op == newer::OpMatrixMulAdd)
    return multiplyMatrices(instruction);
  // Once, when every lane has loaded what it overwrites.
  if (instruction.op == newer::OpMatrixStore) {
    active->state = Invocation::State::AtGroupOp;
    active->next = current;
    return;
  }
  switch (instruction.op) {
  case spv::OpNop:
    return;
  case spv::OpLabel:
    active->block = instruction.result;
    return;
  case spv::OpSelectionMerge:
  case spv::OpLoopMerge:
    return enterConstruct();
  case spv::OpBranch:
    return branchTo(operands[0]);
  case spv::OpBranchConditional:
    requireDefined(scalar(operands[0]), "a branch");
    return branchTo(operands[scalar(operands[0]).bits ? 1 : 2]);
  case spv::OpSwitch:
    return branchBySwitch(instruction);
  case spv::OpFunctionCall:
    return call(instruction);
  case spv::OpReturn:
  case spv::OpReturnValue:
    return returnFromCall(instruction);
  case spv::OpUnreachable:
    return stopUndefined(Reason::UnreachableReached);
  case spv::OpControlBarrier:
    return waitAtBarrier(instruction);
  case spv::OpMemoryBarrier:
    fencesBuffers |= (scalar(operands[1]).bits & spv::MemorySemanticsUniformMemoryMask) != 0;
    return;
  case spv::OpVariable:
    scalar(instruction.result) = {uint64_t{instruction.result} << kOffsetBits};
    return initializeVariable(instruction);
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
  case spv::OpPtrAccessChain:
    return chainAccess(instruction);
  case spv::OpPtrEqual:
  case spv::OpPtrNotEqual:
  case spv::OpPtrDiff:
    return comparePointers(instruction);
  case spv::OpArrayLength:
    return measureArray(instruction);
  case spv::OpLoad:
    return load(scalar(operands[0]), module.type(instruction.type),
                value(instruction.result).data());
  case spv::OpStore:
    return store(scalar(operands[0]), module.typeOf(operands[1]), value(operands[1]).data());
  case spv::OpCopyMemory: {
    const Type &type = *module.typeOf(operands[1]).pointee;
    std::vector<Scalar> copy(type.scalars);
    load(scalar(operands[1]), type, copy.data());
    return store(scalar(operands[0]), type, copy.data());
  }
  default:
    if (!isGroupOp(instruction.op))
      return isAtomic(instruction.op) ? executeAtomic(instruction) : compute(instruction);
    active->state = State::AtGroupOp;
    active->next = current;
  }
}

void Interpreter::enterConstruct() {
  if (active->constructs.empty() || active->constructs.back().header != current)
    active->constructs.push_back({current, active->block});
}

void Interpreter::branchTo(Id label) {
  std::vector<Invocation::Construct> &constructs = active->constructs;
  for (size_t depth = constructs.size(); depth-- > 0;) {
    const Instruction &header = module.instructions[constructs[depth].header];
    if (header.op == spv::OpFunctionCall)
      break;
    const bool leaves = header.operands[0] == label, repeats = constructs[depth].block == label;
    const bool continues = header.op == spv::OpLoopMerge && header.operands[1] == label;
    if (!leaves && !repeats && !continues)
      continue;
    constructs[depth].iteration += repeats;
    constructs.resize(leaves ? depth : depth + 1);
    break;
  }

  // All phis read before any writes.
  const uint32_t firstPhi = module.indexOf(label) + 1;
  llvm::SmallVector<Scalar, 16> incoming;
  for (active->next = firstPhi; module.instructions[active->next].op == spv::OpPhi;
       ++active->next) {
    const Words pairs = module.instructions[active->next].operands;
    size_t at = 0;
    while (at + 2 < pairs.size() && pairs[at + 1] != active->block)
      at += 2;
    llvm::append_range(incoming, value(pairs[at]));
    loosenMoved(module.typeOf(pairs[at]), Scalars(incoming).take_back(value(pairs[at]).size()));
  }
  // Their registers are consecutive.
  if (!incoming.empty())
    assign(module.instructions[firstPhi].result, incoming);
  active->block = label;
}

void Interpreter::branchBySwitch(const Instruction &instruction) {
  const Scalar &selector = scalar(instruction.operands[0]);
  requireDefined(selector, "a branch");
  const unsigned width = module.typeOf(instruction.operands[0]).width;
  const size_t literalWords = width > 32 ? 2 : 1;
  for (Words rest = instruction.operands.subspan(2); !rest.empty();
       rest = rest.subspan(literalWords + 1)) {
    const uint64_t literal = rest[0] | (literalWords == 2 ? uint64_t{rest[1]} << 32 : 0);
    if ((literal & maskOf(width)) == selector.bits)
      return branchTo(rest[literalWords]);
  }
  branchTo(instruction.operands[1]);
}

void Interpreter::call(const Instruction &instruction) {
  if (std::ranges::count(active->constructs, current, &Invocation::Construct::header) != 0)
    return stopUnsupported("the call is recursive");
  active->constructs.push_back({current, active->block});
  active->next = module.indexOf(instruction.operands[0]) + 1;
  for (Id argument : instruction.operands.subspan(1))
    assign(module.instructions[active->next++].result, value(argument));
}

void Interpreter::returnFromCall(const Instruction &instruction) {
  while (!active->constructs.empty()) {
    const Invocation::Construct construct = active->constructs.back();
    active->constructs.pop_back();
    const Instruction &header = module.instructions[construct.header];
    if (header.op != spv::OpFunctionCall)
      continue;
    if (instruction.op == spv::OpReturnValue)
      assign(header.result, value(instruction.operands[0]));
    active->next = construct.header + 1;
    active->block = construct.block;
    return;
  }
  active->state = State::Done;
}

void Interpreter::waitAtBarrier(const Instruction &instruction) {
  const bool isSubgroup = scalar(instruction.operands[0]).bits == spv::ScopeSubgroup;
  if (!isSubgroup)
    fencesBuffers |=
        (scalar(instruction.operands[2]).bits & spv::MemorySemanticsUniformMemoryMask) != 0;
  active->state = isSubgroup ? State::AtGroupOp : State::AtBarrier;
  active->next = current;
}

} // namespace vksmith::spirv_eval
