#include "conformance/toolchain/ToolVersion.h"

#include "support/Command.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

#include <mutex>

namespace vksmith::toolchain {
namespace {

using llvm::StringRef;

/// The first word that is named like an opt tool, or else the program that the command starts with.
std::string toolOf(StringRef command) {
  static const llvm::Regex kOptTool("^[^-].*-opt(-[0-9]+)?$");
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  llvm::erase_if(words, [](StringRef word) { return word.contains('='); });
  auto *tool = llvm::find_if(
      words, [](StringRef word) { return kOptTool.match(llvm::sys::path::filename(word)); });
  return tool != words.end() ? *tool : words.empty() ? "" : words.front();
}

std::string askForVersion(StringRef command) {
  static const llvm::Regex kVersion("(LLVM version|MLIR) ([0-9][0-9A-Za-z.+~-]*)");
  static const llvm::Regex kPathWithVariables("^[A-Za-z0-9_/.~${}+-]+$");
  std::string tool = toolOf(command);
  std::string word = kPathWithVariables.match(tool) ? tool : shellQuoted(tool);
  // No supervisor watches this process, so the command bounds itself.
  std::optional<CommandOutcome> outcome = llvm::expectedToOptional(
      runCommand("timeout -s KILL 3 " + word + " --version 2>&1 | head -c 4096", "", "", ""));
  if (llvm::SmallVector<StringRef> groups; outcome && kVersion.match(outcome->output, &groups))
    return "MLIR " + groups[2].str();
  return "a compiler that does not tell its version";
}

} // namespace

std::string describeVersionOfTool(StringRef command) {
  static std::mutex mutex;
  static llvm::StringMap<std::string> answers;
  std::scoped_lock lock(mutex);
  auto [answer, isNew] = answers.try_emplace(command);
  if (isNew)
    answer->second = askForVersion(command);
  return answer->second;
}

} // namespace vksmith::toolchain
