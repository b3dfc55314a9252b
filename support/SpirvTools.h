// SPIRV-Tools, in a version that can read a given module. The one that is linked in may predate
// the last rows of target/Features.def, which are then left to the SDK's.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <spirv-tools/libspirv.h>

namespace vksmith {

/// Whether $VKSMITH_SDK, or the folder `sdk` beside the programs' own, has SPIRV-Tools.
bool hasNewerSpirvTools();
bool needsNewerSpirvTools(llvm::ArrayRef<uint32_t> spirv);

enum class BlockLayout : uint8_t { Vulkan, StandardUniforms, Unchecked };

/// Empty if the module is valid, or if no SPIRV-Tools at hand knows its capabilities.
std::string validatorComplaint(llvm::ArrayRef<uint32_t> spirv, spv_target_env environment,
                               BlockLayout layout);
/// `options` are spv_binary_to_text_options_t.
llvm::Expected<std::string> spirvAsText(llvm::ArrayRef<uint32_t> spirv, uint32_t options);
llvm::Error
forEachSpirvInstruction(llvm::ArrayRef<uint32_t> spirv,
                        llvm::function_ref<void(const spv_parsed_instruction_t &)> visit);

} // namespace vksmith
