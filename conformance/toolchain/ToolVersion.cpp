#include "conformance/toolchain/ToolVersion.h"

#include "conformance/toolchain/OptTool.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

#include <mutex>

namespace vksmith::toolchain {
namespace {

using llvm::StringRef;

/// Its first opt tool, or else the program that the command starts with.
std::string toolOf(StringRef command) {
  static const llvm::Regex kPathWithVariables("^[A-Za-z0-9_/.~${}+-]+$");
  if (std::vector<StringRef> tools = optToolsIn(command); !tools.empty())
    return tools.front().str();
  for (StringRef word : llvm::split(command.trim(), ' '))
    if (!word.contains('='))
      return kPathWithVariables.match(word) ? word.str() : shellQuoted(word.trim("'\""));
  return "false";
}

std::string askForVersion(StringRef command) {
  static const llvm::Regex kVersion("(LLVM version |MLIR |SPIRV-Tools )(v?[0-9][0-9A-Za-z.+~-]*)");
  // No supervisor watches this process, so the command bounds itself.
  std::optional<CommandOutcome> outcome = llvm::expectedToOptional(runCommand(
      "timeout -s KILL 3 " + toolOf(command) + " --version 2>&1 | head -c 4096", "", "", ""));
  llvm::SmallVector<StringRef> groups;
  if (!outcome || !kVersion.match(outcome->output, &groups))
    return "";
  // Only some builds of SPIRV-Tools put a v before their version, which is how we tell it.
  bool lacksMark = groups[1].starts_with("SPIRV") && !groups[2].starts_with('v');
  return (lacksMark ? "v" : "") + groups[2].str();
}

} // namespace

std::string versionOfTool(StringRef command) {
  static std::mutex mutex;
  static llvm::StringMap<std::string> answers;
  std::scoped_lock lock(mutex);
  auto [answer, isNew] = answers.try_emplace(command);
  if (isNew)
    answer->second = askForVersion(command);
  return answer->second;
}

std::string describeVersionOfTool(StringRef command) {
  std::string version = versionOfTool(command);
  if (version.empty())
    return "a program that does not tell its version";
  return (version.starts_with('v') ? "SPIRV-Tools " : "MLIR ") + version;
}

} // namespace vksmith::toolchain
