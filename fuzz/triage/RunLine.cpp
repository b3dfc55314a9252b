#include "fuzz/triage/RunLine.h"

#include "conformance/process/Allowance.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <filesystem>

namespace vksmith::triage {

using llvm::StringRef;

/// Of an installed MLIR, whose programs have the same folder as FileCheck.
static std::optional<std::filesystem::path> findInstallation() {
  llvm::ErrorOr<std::string> tool = llvm::sys::findProgramByName("mlir-opt-22");
  std::error_code error;
  std::filesystem::path folder = std::filesystem::canonical(tool ? *tool : "", error).parent_path();
  if (error || !std::filesystem::exists(folder / "FileCheck", error))
    return std::nullopt;
  return folder.parent_path();
}

std::optional<bool> tryRunLine(const toolchain::StandaloneTest &test, StringRef program) {
  constexpr double kMostSeconds = 15, kLeastSeconds = 0.1;
  double seconds = std::min(kMostSeconds, process::Allowance::secondsLeft());
  uint64_t mebibytes = process::Allowance::mebibytes();
  std::optional<std::filesystem::path> installation = findInstallation();
  if (!installation || seconds < kLeastSeconds)
    return std::nullopt;
  std::string line;
  for (StringRef rest = test.command; !rest.empty();) {
    if (rest.consume_front("%s"))
      line += "$VKSMITH_CASE";
    else if (rest.consume_front("%mlir_runner_utils"))
      line += shellQuoted((*installation / "lib/libmlir_runner_utils.so").string());
    else if (rest.consume_front("%mlir_c_runner_utils"))
      line += shellQuoted((*installation / "lib/libmlir_c_runner_utils.so").string());
    else if (rest.consume_front("%%"))
      line += '%';
    else
      line += std::exchange(rest, rest.drop_front()).front();
  }
  std::string script = llvm::formatv(
      "ulimit -c 0{3}; VKSMITH_CASE={{input} PATH=\"$PATH\":{0} LLVM_DISABLE_SYMBOLIZATION=1 "
      "timeout -s KILL {1} bash -o pipefail -c {2}",
      shellQuoted((*installation / "bin").string()), seconds, shellQuoted(line),
      mebibytes == 0 ? "" : " -d " + std::to_string(mebibytes << 10));
  std::optional<CommandOutcome> outcome = llvm::expectedToOptional(
      runCommand(script, (program + "\n" + test.checkLines).str(), ".mlir", ""));
  constexpr int kNotFound = 127;
  if (!outcome || outcome->status == kNotFound)
    return std::nullopt;
  return outcome->status == 0;
}

} // namespace vksmith::triage
