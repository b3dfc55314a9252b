#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace vksmith {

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

} // namespace vksmith
