#include "conformance/spirv/Disassembly.h"

#include "support/SpirvTools.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::spirv_eval {
namespace {

std::string textOf(std::span<const uint32_t> words, uint32_t options) {
  llvm::Expected<std::string> text =
      spirvAsText({words.data(), words.size()}, options | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return text ? *text : "; not SPIR-V: " + llvm::toString(text.takeError()) + "\n";
}

} // namespace

std::string disassemble(std::span<const uint32_t> words) {
  return textOf(words, SPV_BINARY_TO_TEXT_OPTION_INDENT);
}

std::string disassembleInstruction(std::span<const uint32_t> words, size_t wordOffset) {
  const std::string text = textOf(words, SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET);
  const size_t end = text.find(llvm::formatv("; {0:x8}", wordOffset * sizeof(uint32_t)).str());
  if (end == std::string::npos)
    return "the instruction at word " + std::to_string(wordOffset);
  return llvm::StringRef(text).take_front(end).rsplit('\n').second.trim().str();
}

} // namespace vksmith::spirv_eval
