#include "conformance/process/ProgressLine.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

namespace vksmith::process {

static bool isEnabled = false;

void ProgressLine::enable() { isEnabled = llvm::sys::Process::StandardErrIsDisplayed(); }

void ProgressLine::update(const Progress &progress) {
  if (!isEnabled || std::chrono::steady_clock::now() - start < std::chrono::seconds(1))
    return;
  uint64_t done = progress.blocksDone, all = progress.blocks;
  show(progress.stage != Stage::Reference || done >= all
           ? ""
           : llvm::formatv("the reference has run {0} of {1} blocks", done, all).str());
}

void ProgressLine::show(std::string line) {
  if (line != shown)
    llvm::errs() << "\r\033[K" << line;
  shown = std::move(line);
}

} // namespace vksmith::process
