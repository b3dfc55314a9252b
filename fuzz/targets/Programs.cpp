#include "fuzz/targets/Programs.h"

#include "conformance/process/WorkerMain.h"
#include "fuzz/guided/Engine.h"

#include "llvm/Support/FileSystem.h"

namespace vksmith::targets {
namespace {

guided::Harness *harness = nullptr;

/// Not by exit, which libFuzzer would take for a finding.
template <typename T>
T orExit(llvm::Expected<T> value) {
  if (value)
    return std::move(*value);
  llvm::errs() << "vksmith: error: " << llvm::toString(value.takeError()) << '\n';
  std::_Exit(kBadInput);
}

} // namespace

int initialize(int argc, char **argv, guided::Tested tested) {
  // A failure is reduced in a second process, which must have the same MLIR as this one.
  if (argc == 2 && std::string_view(argv[1]) == process::Worker::kArgument)
    std::_Exit(process::serveAsWorker());
  if (argc == 2 && std::string_view(argv[1]) == "--help") {
    bool transforms = tested == guided::Tested::Transform;
    llvm::outs() << (transforms ? guided::kTransformFlagsHelp : guided::kFlagsHelp)
                 << "\n\nExample: " << argv[0] << " my-corpus -max_total_time=60 "
                 << (transforms ? "--transform=cse\n" : "--pipeline=stock\n");
    llvm::outs().flush();
    std::_Exit(kAllWell);
  }
  guided::Settings settings = orExit(guided::readSettings({argv + 1, argv + argc}, tested));
  settings.executable = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  harness = orExit(guided::Harness::open(settings)).release();
  guided::attach(*harness);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  constexpr int kKeep = 0, kReject = -1;
  guided::Trial trial = orExit(harness->tryInput({data, size}));
  if (!trial.complaint.empty()) {
    llvm::errs() << "vksmith: " << trial.complaint << '\n';
    std::abort();
  }
  if (!trial.passed)
    return kReject;
  guided::publish(harness->features);
  return kKeep;
}

} // namespace vksmith::targets
