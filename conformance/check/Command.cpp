#include "conformance/check/Command.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <csignal>

namespace vksmith::check {
namespace {

std::string replaced(llvm::StringRef text, llvm::StringRef placeholder, llvm::StringRef path) {
  return llvm::join(llvm::to_vector(llvm::split(text, placeholder)), shellQuoted(path));
}

std::string contentsOf(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

} // namespace

// LLVM's writeToOutput would do, but on a full disk it keeps the torn file and ends the process.
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef bytes) {
  namespace fs = llvm::sys::fs;
  std::string name = path.str();
  if (name == "-") {
    llvm::outs() << bytes;
    return llvm::Error::success();
  }
  fs::file_status status;
  // A device, a pipe or a link such as /dev/stdout must not be replaced.
  bool isInPlace = !fs::status(name, status, /*follow=*/false) && fs::is_other(status);
  std::string written =
      isInPlace ? name : name + "." + llvm::utohexstr(llvm::sys::Process::GetRandomNumber());
  std::error_code error;
  llvm::raw_fd_ostream out(written, error);
  if (!error) {
    out << bytes;
    out.close();
    error = out.error();
    out.clear_error();
    if (!isInPlace && !error)
      error = fs::rename(written, name);
    if (!isInPlace && error)
      std::ignore = fs::remove(written);
  }
  return error ? llvm::createStringError(error, "cannot write " + name + ": " + error.message())
               : llvm::Error::success();
}

std::string shellQuoted(llvm::StringRef text) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("_-+=/.,:").contains(c); };
  if (!text.empty() && llvm::all_of(text, isPlain))
    return text.str();
  return "'" + llvm::join(llvm::to_vector(llvm::split(text, '\'')), "'\\''") + "'";
}

llvm::Expected<CommandOutcome> runCommand(llvm::StringRef command, llvm::StringRef input,
                                          llvm::StringRef suffix) {
  llvm::SmallString<64> folder;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("vksmith", folder))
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

} // namespace vksmith::check
