#include "conformance/process/CrashFrames.h"

#include "conformance/verdict/Frames.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>

namespace vksmith::process {
namespace {

Progress *own = nullptr;
std::array<struct sigaction, NSIG> earlierActions;

/// The heap may be corrupt, so this allocates nothing.
LLVM_ATTRIBUTE_NOINLINE void recordFrames() {
  // This function, the handler, and the C library's return from it.
  constexpr int kOwnFrames = 3, kMostFrames = 20;
  constexpr size_t kLongestSymbol = 300;
  std::array<void *, kMostFrames> addresses;
  int count = backtrace(addresses.data(), kMostFrames);
  llvm::SmallString<Progress::Name::kMaxLength> lines;
  for (int index = kOwnFrames; index < count; ++index) {
    Dl_info place = {};
    // A return address may already lie in the next function.
    dladdr(static_cast<char *>(addresses[index]) - (index != kOwnFrames), &place);
    llvm::StringRef symbol = place.dli_sname;
    llvm::SmallString<kLongestSymbol> inFile;
    if (symbol.empty() || symbol.size() > kLongestSymbol)
      symbol = kUnnamedFrame;
    // A driver has few symbols, and its maker can look up an offset.
    if (symbol == kUnnamedFrame && own->stage == Stage::Driver && place.dli_fname) {
      llvm::raw_svector_ostream(inFile)
          << llvm::sys::path::filename(place.dli_fname).take_front(kLongestSymbol / 2) << '+'
          << llvm::format_hex(
                 static_cast<char *>(addresses[index]) - static_cast<char *>(place.dli_fbase), 0);
      symbol = inFile;
    }
    if (lines.size() + symbol.size() >= lines.capacity())
      break;
    lines.append({symbol, "\n"});
  }
  own->frames.set(lines.str());
}

} // namespace

void recordFramesOnCrash(Progress &progress) {
  if (std::exchange(own, &progress))
    return;
  // The first call loads the unwinder.
  void *unused = nullptr;
  backtrace(&unused, 1);
  static std::array<std::byte, 1 << 16> spareStack;
  stack_t spare = {spareStack.data(), 0, spareStack.size()};
  sigaltstack(&spare, nullptr);
  struct sigaction action = {};
  action.sa_flags = SA_ONSTACK;
  action.sa_handler = [](int signal) {
    sigaction(signal, &earlierActions[signal], nullptr);
    if (own->stage == Stage::Transform || own->stage == Stage::Driver)
      recordFrames();
    raise(signal);
  };
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP})
    sigaction(signal, &action, &earlierActions[signal]);
}

} // namespace vksmith::process
