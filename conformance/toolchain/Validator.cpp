#include "conformance/toolchain/Validator.h"

#include "support/Command.h"
#include "support/SpirvTools.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::toolchain {

static llvm::Error rejected(llvm::StringRef complaint) {
  return conclude({Verdict::InvalidSpirv, {Reason::Diagnostic, complaint.str()}});
}

llvm::Error validate(std::span<const uint32_t> spirv, const Target &target) {
  std::string complaint =
      validatorComplaint({spirv.data(), spirv.size()},
                         target.vulkanMinor >= 3 ? SPV_ENV_VULKAN_1_3 : SPV_ENV_VULKAN_1_2,
                         target.has(Feature::UniformStandardLayout) ? BlockLayout::StandardUniforms
                                                                    : BlockLayout::Vulkan);
  return complaint.empty() ? llvm::Error::success() : rejected(complaint);
}

llvm::Error validate(std::span<const uint32_t> spirv, const Compilation &compilation) {
  const Target &target = compilation.device.target;
  const std::string &validatorPath = compilation.options.validatorPath;
  if (llvm::Error error = validate(spirv, target))
    return error;
  if (validatorPath.empty())
    return llvm::Error::success();

  llvm::Expected<CommandOutcome> outcome = runCommand(
      llvm::formatv("{0} --target-env vulkan1.{1}{2} {{input}", shellQuoted(validatorPath),
                    target.vulkanMinor,
                    target.has(Feature::UniformStandardLayout) ? " --uniform-buffer-standard-layout"
                                                               : "")
          .str(),
      {reinterpret_cast<const char *>(spirv.data()), spirv.size_bytes()}, ".spv",
      compilation.progress.scratchFolder.str());
  if (!outcome)
    return outcome.takeError();
  if (outcome->status == 0)
    return llvm::Error::success();
  llvm::StringRef said = llvm::StringRef(outcome->errors).trim();
  if (outcome->status != 1)
    return conclude(Verdict::BadInput, "cannot run the validator " + validatorPath + ": " + said);
  return rejected(said.starts_with("error: line") ? said.split(": ").second.split(": ").second
                                                  : said);
}

} // namespace vksmith::toolchain
