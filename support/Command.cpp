#include "support/Command.h"

#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <csignal>

namespace vksmith {
namespace {

std::string replaced(llvm::StringRef text, llvm::StringRef placeholder, llvm::StringRef path) {
  return llvm::join(llvm::to_vector(llvm::split(text, placeholder)), shellQuoted(path));
}

std::string contentsOf(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

} // namespace

std::string shellQuoted(llvm::StringRef text) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("_-+=/.,:").contains(c); };
  if (!text.empty() && llvm::all_of(text, isPlain))
    return text.str();
  return "'" + llvm::join(llvm::to_vector(llvm::split(text, '\'')), "'\\''") + "'";
}

std::string newScratchFolder() {
  llvm::SmallString<64> path;
  llvm::sys::fs::createUniquePath("vksmith-%%%%%%%%%%%%", path, /*MakeAbsolute=*/true);
  return path.str().str();
}

llvm::Expected<CommandOutcome> runCommand(llvm::StringRef command, llvm::StringRef input,
                                          llvm::StringRef suffix,
                                          const std::string &scratchFolder) {
  llvm::SmallString<64> folder(scratchFolder.empty() ? newScratchFolder() : scratchFolder);
  if (std::error_code error = llvm::sys::fs::create_directory(folder, /*IgnoreExisting=*/false,
                                                              llvm::sys::fs::owner_all))
    return llvm::createStringError(error, "cannot make a temporary folder: " + error.message());
  llvm::scope_exit cleanUp([&] { std::ignore = llvm::sys::fs::remove_directories(folder); });
  std::string inputPath = (folder + "/input" + suffix).str(),
              outputPath = (folder + "/output").str();
  std::string stdoutPath = (folder + "/stdout").str(), stderrPath = (folder + "/stderr").str();
  if (llvm::Error error = writeFile(inputPath, input))
    return error;

  std::string script = replaced(replaced(command, "{input}", inputPath), "{output}", outputPath);
  std::optional<llvm::StringRef> redirects[] = {inputPath, stdoutPath, stderrPath};
  int status = llvm::sys::ExecuteAndWait("/bin/sh", {"sh", "-c", script}, std::nullopt, redirects);
  // LLVM turns the shell's 126 and 127 into -1, and any signal that ended it into -2.
  constexpr int kNotFound = 127;
  if (status < 0)
    status = status == -1 ? kNotFound : 128 + SIGABRT;
  return CommandOutcome{status, contentsOf(command.contains("{output}") ? outputPath : stdoutPath),
                        contentsOf(stderrPath)};
}

} // namespace vksmith
