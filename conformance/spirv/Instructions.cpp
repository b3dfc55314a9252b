#include "conformance/spirv/Instructions.h"

namespace vksmith::spirv_eval {

std::vector<Instruction> instructionsOf(Words module) {
  constexpr uint32_t kHeaderWords = 5;
  std::vector<Instruction> instructions;
  for (uint32_t at = kHeaderWords, count = 0; at < module.size(); at += count) {
    Instruction instruction;
    instruction.op = static_cast<spv::Op>(module[at] & spv::OpCodeMask);
    instruction.wordOffset = at;
    bool hasResult = false, hasType = false;
    spv::HasResultAndType(instruction.op, &hasResult, &hasType);
    hasType |= instruction.op == newer::OpMatrixLoad || instruction.op == newer::OpMatrixMulAdd;
    hasResult |= hasType || instruction.op == newer::OpTypeCooperativeMatrix;
    count = module[at] >> spv::WordCountShift;
    if (count < 1U + hasType + hasResult || count > module.size() - at)
      break;
    Words rest = module.subspan(at + 1, count - 1);
    instruction.type = hasType ? rest[0] : 0;
    instruction.result = hasResult ? rest[hasType] : 0;
    instruction.operands = rest.subspan(hasType + hasResult);
    if (instruction.op == spv::OpSpecConstantOp && !instruction.operands.empty()) {
      instruction.op = static_cast<spv::Op>(instruction.operands[0] & spv::OpCodeMask);
      instruction.operands = instruction.operands.subspan(1);
    }
    if (instruction.op != spv::OpLine && instruction.op != spv::OpNoLine)
      instructions.push_back(instruction);
  }
  return instructions;
}

} // namespace vksmith::spirv_eval
