// SPIR-V as text.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace vksmith::spirv_eval {

/// What spirv-dis prints, or a comment that says why it cannot.
std::string disassemble(std::span<const uint32_t> words);
/// The instruction that starts at that word, with the same names.
std::string disassembleInstruction(std::span<const uint32_t> words, size_t wordOffset);

} // namespace vksmith::spirv_eval
