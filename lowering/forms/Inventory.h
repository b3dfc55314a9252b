// The instructions and capabilities that a module has, and those that it could have.
#pragma once

#include "lowering/forms/Forms.h"

namespace vksmith::forms {

struct Instruction;

/// As spirv-dis has it: "OpIAdd", or "SMin" for one of GLSL.std.450.
std::string nameOf(const Instruction &instruction);
/// The right spelling of such a name in any letter case. Empty if there is none.
std::string instructionNamed(llvm::StringRef name);

/// Where they stand among instructions, capabilities have this before their names.
inline constexpr llvm::StringLiteral kCapabilityPrefix = "capability ";

/// How often the module has each constant, instruction of a function, and capability.
std::map<std::string, uint64_t> countInstructions(llvm::ArrayRef<uint32_t> spirv);

/// Those that a compute shader with no images can use on the target, as far as vksmith's features
/// tell.
std::vector<std::string> usableInstructions(const Target &target);

} // namespace vksmith::forms
