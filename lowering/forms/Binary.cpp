// From words to a Module, and back.
#include "lowering/forms/Module.h"

#include "support/SpirvTools.h"

namespace vksmith::forms {

using namespace spv;

static Instruction instructionOf(const spv_parsed_instruction_t &parsed) {
  Instruction instruction{static_cast<Op>(parsed.opcode), parsed.type_id, parsed.result_id};
  for (const spv_parsed_operand_t &operand :
       llvm::ArrayRef(parsed.operands, parsed.num_operands)
           .drop_front((parsed.type_id != 0) + (parsed.result_id != 0))) {
    bool isId =
        llvm::is_contained({SPV_OPERAND_TYPE_ID, SPV_OPERAND_TYPE_TYPE_ID,
                            SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID, SPV_OPERAND_TYPE_SCOPE_ID},
                           operand.type);
    for (uint32_t word : llvm::ArrayRef(parsed.words + operand.offset, operand.num_words))
      instruction.operands.emplace_back(word, isId);
  }
  return instruction;
}

Operands literal(llvm::StringRef text) {
  Operands words(text.size() / 4 + 1, literal(0));
  for (auto [position, letter] : llvm::enumerate(text))
    words[position / 4].word |= uint32_t{static_cast<uint8_t>(letter)} << position % 4 * 8;
  return words;
}

std::string Instruction::stringAt(size_t position) const {
  std::string text;
  for (Operand operand : llvm::drop_begin(operands, position))
    text.append(reinterpret_cast<const char *>(&operand.word), sizeof operand.word);
  return text.substr(0, text.find('\0'));
}

Code &Module::sectionFor(Op op) {
  switch (op) {
  case OpCapability:
    return capabilities;
  case OpExtension:
    return extensions;
  case OpExtInstImport:
    return imports;
  case OpMemoryModel:
    return memoryModel;
  case OpEntryPoint:
    return entryPoints;
  case OpExecutionMode:
  case OpExecutionModeId:
    return modes;
  case OpString:
  case OpSource:
  case OpSourceContinued:
  case OpSourceExtension:
    return strings;
  case OpName:
  case OpMemberName:
  case OpModuleProcessed:
    return names;
  case OpDecorate:
  case OpDecorateId:
  case OpDecorateString:
  case OpMemberDecorate:
  case OpMemberDecorateString:
    return annotations;
  default:
    return globals;
  }
}

void Module::read(Instruction instruction) {
  Op op = instruction.op;
  if (op == OpFunction)
    functions.emplace_back();
  if (op == OpLine || op == OpNoLine || op == OpFunctionEnd)
    return;
  if (functions.empty())
    add(sectionFor(op), std::move(instruction));
  else if (op == OpLabel)
    functions.back().blocks.push_back({instruction.result});
  else if (Function &function = functions.back(); function.blocks.empty())
    add(function.head, std::move(instruction));
  else
    add(function.blocks.back().code, std::move(instruction));
}

llvm::Expected<Module> Module::parse(llvm::ArrayRef<uint32_t> words) {
  Module module;
  if (llvm::Error error =
          forEachSpirvInstruction(words, [&](const spv_parsed_instruction_t &parsed) {
            module.read(instructionOf(parsed));
          }))
    return error;
  module.version = words[1];
  module.generator = words[2];
  module.bound = words[3];
  return module;
}

Words Module::write() const {
  Words words = {MagicNumber, version, generator, bound, 0};
  auto put = [&](const Instruction &instruction) {
    if (instruction.op == OpNop)
      return;
    size_t start = words.size();
    words.push_back(instruction.op);
    for (Id id : {instruction.type, instruction.result})
      if (id != 0)
        words.push_back(id);
    for (Operand operand : instruction.operands)
      words.push_back(operand.word);
    words[start] |= (words.size() - start) << WordCountShift;
  };
  for (const Code *section : {&capabilities, &extensions, &imports, &memoryModel, &entryPoints,
                              &modes, &strings, &names, &annotations, &globals})
    for (const Instruction &instruction : *section)
      if ((section != &names && section != &annotations) || instruction.operands.empty() ||
          definitionOf(instruction[0]).op != OpNop)
        put(instruction);
  for (const Function &function : functions) {
    llvm::for_each(function.head, put);
    for (const Block &block : function.blocks) {
      put({OpLabel, 0, block.label});
      llvm::for_each(block.code, put);
    }
    put({OpFunctionEnd});
  }
  return words;
}

llvm::Expected<Words> withStringsOf(llvm::ArrayRef<uint32_t> from, llvm::ArrayRef<uint32_t> to) {
  llvm::Expected<Module> source = Module::parse(from);
  if (!source)
    return source.takeError();
  if (source->strings.empty())
    return to.vec();
  llvm::Expected<Module> result = Module::parse(to);
  if (!result)
    return result.takeError();
  // Print sites go by their order.
  result->strings.clear();
  for (const Instruction &string : source->strings)
    if (string.op == OpString)
      result->addString(string.stringAt(0));
  return result->write();
}

} // namespace vksmith::forms
