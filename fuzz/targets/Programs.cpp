#include "fuzz/targets/Programs.h"

#include "fuzz/guided/Engine.h"

#include "llvm/Support/FileSystem.h"

namespace vksmith::targets {
namespace {

guided::Session *session = nullptr;

/// Not by exit, which libFuzzer would take for a finding.
template <typename T>
T orExit(llvm::Expected<T> value) {
  if (value)
    return std::move(*value);
  llvm::errs() << "vksmith: error: " << llvm::toString(value.takeError()) << '\n';
  std::_Exit(check::kBadInput);
}

} // namespace

int initialize(int argc, char **argv, bool usesDevice) {
  // A failure is reduced in a second process, which must have the same MLIR as this one.
  if (argc == 2 && std::string_view(argv[1]) == check::Worker::kArgument)
    std::_Exit(check::serveAsWorker());
  if (argc == 2 && std::string_view(argv[1]) == "--help") {
    llvm::outs() << guided::kFlagsHelp << "\n\nExample: " << argv[0]
                 << " my-corpus -max_total_time=60 --pipeline=stock\n";
    llvm::outs().flush();
    std::_Exit(check::kAllWell);
  }
  guided::Settings settings = orExit(guided::readSettings({argv + 1, argv + argc}, usesDevice));
  settings.executable = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  session = orExit(guided::Session::open(settings)).release();
  guided::attach(*session);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  constexpr int kKeep = 0, kReject = -1;
  guided::Trial trial = orExit(session->tryInput({data, size}));
  if (!trial.complaint.empty()) {
    llvm::errs() << "vksmith: " << trial.complaint << '\n';
    std::abort();
  }
  if (!trial.passed)
    return kReject;
  guided::publish(session->features);
  return kKeep;
}

} // namespace vksmith::targets
