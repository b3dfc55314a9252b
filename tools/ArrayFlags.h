// --save and --expect.
#pragma once

#include "tools/InputFlags.h"

namespace vksmith::tools {

class ArrayFlags {
public:
  ArrayFlags(CLI::App &command, input::InputOptions &input);

  /// Refuses to save over a file that the command reads.
  llvm::Error validate(llvm::ArrayRef<std::string> programs) const;
  bool wantsExports() const { return !paths.empty() || !input.expected.empty(); }

  /// Saves and compares. Gives lines on each buffer that is not as expected. `ofReference` is
  /// asked for its intervals only if they could settle a difference.
  llvm::Expected<std::string>
  settle(const UserProgram &program, llvm::ArrayRef<ExportedBuffer> exports,
         llvm::function_ref<llvm::Expected<std::vector<ExportedBuffer>>()> ofReference) const;

private:
  const input::InputOptions &input;
  std::map<unsigned, std::string> paths;
  std::optional<double> relative, absolute;
};

} // namespace vksmith::tools
