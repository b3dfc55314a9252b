#include "support/Command.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vksmith {
namespace {

std::string contentsOf(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

/// LLVM's ExecuteAndWait would not say which signal ended it.
llvm::Expected<int> runInBash(const std::string &script,
                              const std::array<std::string, 3> &streamPaths) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, streamPaths[stream].c_str(),
                                     stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
  // With these it behaves as /bin/sh does.
  std::array<const char *, 7> arguments = {"sh", "--posix", "-O", "xpg_echo", "-c", script.c_str()};
  pid_t shell = 0;
  int code = posix_spawn(&shell, "/bin/bash", &files, nullptr,
                         const_cast<char **>(arguments.data()), environ);
  posix_spawn_file_actions_destroy(&files);
  if (code != 0)
    return llvm::createStringError("cannot start /bin/bash: " + llvm::sys::StrError(code));
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, shell, &status, 0);
  return WIFSIGNALED(status) ? kSignalled + WTERMSIG(status) : WEXITSTATUS(status);
}

/// SIGPIPE only means that a later part had read enough.
std::optional<int> firstSignalIn(llvm::StringRef statuses) {
  for (llvm::StringRef word : llvm::split(statuses.trim(), ' '))
    if (int status = 0; llvm::to_integer(word, status) && status > kSignalled &&
                        status < kSignalled + NSIG && status != kSignalled + SIGPIPE)
      return status;
  return std::nullopt;
}

} // namespace

std::string shellQuoted(llvm::StringRef text) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("_-+=/.,:").contains(c); };
  if (!text.empty() && llvm::all_of(text, isPlain))
    return text.str();
  return "'" + replaced(text, "'", "'\\''") + "'";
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

  std::string script = replaced(replaced(command, "{input}", shellQuoted(inputPath)), "{output}",
                                shellQuoted(outputPath));
  // Only bash tells how each part of a pipe ended.
  std::string statusesPath = (folder + "/statuses").str();
  script = "trap " + shellQuoted("echo ${PIPESTATUS[*]} >" + shellQuoted(statusesPath)) +
           " EXIT; " + script;
  llvm::Expected<int> status = runInBash(script, {inputPath, stdoutPath, stderrPath});
  if (!status)
    return status.takeError();
  return CommandOutcome{firstSignalIn(contentsOf(statusesPath)).value_or(*status),
                        contentsOf(command.contains("{output}") ? outputPath : stdoutPath),
                        contentsOf(stderrPath)};
}

uint64_t largestFileIn(const std::string &scratchFolder) {
  uint64_t largest = 0;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator file(scratchFolder, error), end; !error && file != end;
       file.increment(error))
    if (auto status = file->status())
      largest = std::max(largest, status->getSize());
  return largest;
}

} // namespace vksmith
