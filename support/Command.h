// Runs an outside program on one input.
#pragma once

#include "llvm/Support/Error.h"

namespace vksmith {

/// A shell's status for a command that a signal ended is this, plus the signal's number.
inline constexpr int kSignalled = 128;

struct CommandOutcome {
  /// As a shell gives it. A signal counts in any part of the last pipe.
  int status = 0;
  std::string output, errors;
};

/// Runs `command` in a shell. It reads `input` from standard input, or from the file that stands
/// for {input}, and writes to standard output, or to the file that stands for {output}.
/// It makes and removes `scratchFolder`, or one of its own choice if that is empty.
llvm::Expected<CommandOutcome> runCommand(llvm::StringRef command, llvm::StringRef input,
                                          llvm::StringRef suffix, const std::string &scratchFolder);

/// The size of the largest file that a command has so far in its `scratchFolder`.
uint64_t largestFileIn(const std::string &scratchFolder);

/// A name in the system's folder for temporary files, which nothing has yet.
std::string newScratchFolder();

/// One shell word that means `text`.
std::string shellQuoted(llvm::StringRef text);

} // namespace vksmith
