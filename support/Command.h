// Runs an outside program on one input.
#pragma once

#include "llvm/Support/Error.h"

namespace vksmith {

struct CommandOutcome {
  /// As a shell gives it: 128 + N for signal N.
  int status = 0;
  std::string output, errors;
};

/// Runs `command` in a shell. It reads `input` from standard input, or from the file that stands
/// for {input}, and writes to standard output, or to the file that stands for {output}.
llvm::Expected<CommandOutcome> runCommand(llvm::StringRef command, llvm::StringRef input,
                                          llvm::StringRef suffix);

/// One shell word that means `text`.
std::string shellQuoted(llvm::StringRef text);

} // namespace vksmith
