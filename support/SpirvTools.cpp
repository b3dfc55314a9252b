#include "support/SpirvTools.h"

#include "target/Feature.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

namespace vksmith {
namespace {

/// Its C interface, which is the same in every version.
struct Library {
  void *handle = nullptr;

  template <typename Function>
  Function *find(Function *linked, const char *name) const {
    return handle ? reinterpret_cast<Function *>(dlsym(handle, name)) : linked;
  }
};
#define VKSMITH_IN(library, function) (library).find(&(function), #function)

Library newerLibrary() {
  static const Library kNewer = [] {
    std::string program = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
    const char *given = std::getenv("VKSMITH_SDK");
    std::string prefix = given ? given : llvm::sys::path::parent_path(program).str() + "/../sdk";
    return Library{dlopen((prefix + "/lib/libSPIRV-Tools-shared.so").c_str(), RTLD_NOW)};
  }();
  return kNewer;
}

/// Empty if `call` succeeds.
template <typename Call>
std::string complaintOf(llvm::ArrayRef<uint32_t> spirv, spv_target_env environment, Call call) {
  Library library = needsNewerSpirvTools(spirv) ? newerLibrary() : Library();
  spv_context context = VKSMITH_IN(library, spvContextCreate)(environment);
  spv_diagnostic diagnostic = nullptr;
  llvm::scope_exit release([&] {
    VKSMITH_IN(library, spvDiagnosticDestroy)(diagnostic);
    VKSMITH_IN(library, spvContextDestroy)(context);
  });
  if (call(library, context, &diagnostic) == SPV_SUCCESS)
    return "";
  return diagnostic ? llvm::StringRef(diagnostic->error).trim().str() : "it is not SPIR-V";
}

} // namespace

bool hasNewerSpirvTools() { return newerLibrary().handle != nullptr; }

bool needsNewerSpirvTools(llvm::ArrayRef<uint32_t> spirv) {
  constexpr size_t kHeaderWords = 5;
  constexpr uint32_t kOpCapability = 2 << 16 | 17;
  for (size_t at = kHeaderWords; at + 1 < spirv.size() && spirv[at] == kOpCapability; at += 2)
    for (Feature feature : {Feature::FloatControls2, Feature::CooperativeMatrix})
      if (spirv[at + 1] == spirvRequirementOf(feature).capability.value().number)
        return true;
  return false;
}

std::string validatorComplaint(llvm::ArrayRef<uint32_t> spirv, spv_target_env environment,
                               BlockLayout layout) {
  if (needsNewerSpirvTools(spirv) && !hasNewerSpirvTools())
    return "";
  auto validate = [&](bool hasFriendlyNames) {
    return complaintOf(
        spirv, environment, [&](Library library, spv_context context, spv_diagnostic *diagnostic) {
          spv_validator_options options = VKSMITH_IN(library, spvValidatorOptionsCreate)();
          llvm::scope_exit release(
              [&] { VKSMITH_IN(library, spvValidatorOptionsDestroy)(options); });
          VKSMITH_IN(library, spvValidatorOptionsSetFriendlyNames)(options, hasFriendlyNames);
          VKSMITH_IN(library, spvValidatorOptionsSetUniformBufferStandardLayout)
          (options, layout == BlockLayout::StandardUniforms);
          VKSMITH_IN(library, spvValidatorOptionsSetSkipBlockLayout)
          (options, layout == BlockLayout::Unchecked);
          spv_const_binary_t binary = {spirv.data(), spirv.size()};
          return VKSMITH_IN(library, spvValidateWithOptions)(context, options, &binary, diagnostic);
        });
  };
  // Friendly names cost a pass over the module, so they wait until there is something to say.
  return validate(false).empty() ? "" : validate(true);
}

llvm::Expected<std::string> spirvAsText(llvm::ArrayRef<uint32_t> spirv, uint32_t options) {
  std::string result;
  std::string complaint =
      complaintOf(spirv, SPV_ENV_UNIVERSAL_1_6,
                  [&](Library library, spv_context context, spv_diagnostic *diagnostic) {
                    spv_text text = nullptr;
                    spv_result_t status = VKSMITH_IN(library, spvBinaryToText)(
                        context, spirv.data(), spirv.size(), options, &text, diagnostic);
                    if (status == SPV_SUCCESS)
                      result.assign(text->str, text->length);
                    VKSMITH_IN(library, spvTextDestroy)(text);
                    return status;
                  });
  if (!complaint.empty())
    return llvm::createStringError(complaint);
  return result;
}

llvm::Error
forEachSpirvInstruction(llvm::ArrayRef<uint32_t> spirv,
                        llvm::function_ref<void(const spv_parsed_instruction_t &)> visit) {
  auto onInstruction = [](void *visitor, const spv_parsed_instruction_t *parsed) {
    (*static_cast<decltype(visit) *>(visitor))(*parsed);
    return SPV_SUCCESS;
  };
  std::string complaint = complaintOf(
      spirv, SPV_ENV_UNIVERSAL_1_6,
      [&](Library library, spv_context context, spv_diagnostic *diagnostic) {
        return VKSMITH_IN(library, spvBinaryParse)(context, &visit, spirv.data(), spirv.size(),
                                                   nullptr, onInstruction, diagnostic);
      });
  return complaint.empty() ? llvm::Error::success() : llvm::createStringError(complaint);
}

} // namespace vksmith
