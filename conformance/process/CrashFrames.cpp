#include "conformance/process/CrashFrames.h"

#include "conformance/verdict/Frames.h"

#include "llvm/ADT/SmallString.h"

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
    if (symbol.empty() || symbol.size() > kLongestSymbol)
      symbol = kUnnamedFrame;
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
    if (own->stage == Stage::Transform)
      recordFrames();
    raise(signal);
  };
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP})
    sigaction(signal, &action, &earlierActions[signal]);
}

} // namespace vksmith::process
