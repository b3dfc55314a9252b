#include "fuzz/guided/Harness.h"

#include "conformance/process/ResourceLimits.h"
#include "fuzz/triage/Triage.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::guided {

using triage::Finding;

llvm::Expected<std::unique_ptr<Harness>> Harness::open(Settings settings, check::Hooks hooks) {
  std::vector<Finding> known;
  for (const std::string &folder : settings.knownFolders) {
    auto findings = triage::readKnown(folder);
    if (!findings)
      return findings.takeError();
    for (const auto &[name, stored] : *findings)
      known.push_back(triage::bucketOf(stored, 0));
  }
  if (!settings.collectFolder.empty())
    if (std::error_code error = llvm::sys::fs::create_directories(settings.collectFolder))
      return llvm::createFileError(settings.collectFolder, error);

  std::unique_ptr<Harness> harness(new Harness(settings, known));
  if (llvm::Error error =
          process::findDevice(settings.executable, settings.device).moveInto(harness->address))
    return error;
  if (llvm::Error error = drivers::openForChecks(harness->address).moveInto(harness->device))
    return error;
  harness->configuration.device =
      harness->device ? harness->device->info() : drivers::referenceDeviceInfo();
  harness->configuration.selector = settings.device;
  harness->configuration.options = settings.options;
  harness->source.aimAt(harness->configuration.device, harness->configuration.options);
  if (settings.options.transforms())
    harness->passWorker.emplace(settings.executable, harness->address).isQuiet = true;
  harness->hooks = std::move(hooks);
  harness->features.listenTo(harness->hooks);
  return harness;
}

double Harness::workerCpuSeconds() const {
  return passWorker && passWorker->processId() != 0 ? process::cpuSecondsOf(passWorker->processId())
                                                    : 0;
}

CheckResult Harness::checkPasses(const std::string &program) {
  llvm::Expected<CheckResult> result =
      passWorker->check({"case.mlir", program, configuration.options, check::Route::ReferenceOnly,
                         check::Extra::ExecutedOpsAndPatterns});
  if (!result)
    return resultOf(result.takeError());
  features.addRewrites(result->executed);
  return std::move(*result);
}

CheckResult Harness::check(const std::string &program, const drivers::Hiding &hiding) {
  constexpr int kSignalStatus = 128;
  features.clear();
  if (passWorker)
    return checkPasses(program);
  if (!checker)
    checker = std::make_unique<check::Checker>(device.get(), progress, hooks);
  CheckResult result;
  auto run = [&] {
    result = checker->check({"case.mlir",
                             program,
                             configuration.options,
                             check::Route::Driver,
                             check::Extra::ExecutedOps,
                             {},
                             hiding});
  };
  // A crash of our own is better left to libFuzzer and the sanitizers, which show its stack.
  if (configuration.toolchain()->traits().isTrusted) {
    run();
    return result;
  }
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext recovery;
  bool survived = recovery.RunSafely(run);
  llvm::CrashRecoveryContext::Disable();
  if (survived)
    return result;
  int signal = recovery.RetCode - kSignalStatus;
  if (progress.stage == Stage::Driver)
    llvm::CrashRecoveryContext::throwIfCrash(recovery.RetCode);
  // Its context is in no state to be destroyed.
  llvm::BuryPointer(std::move(checker));
  return progress.cutShort(Reason::Crashed, strsignal(signal));
}

std::string Harness::knownFaultBehind(const std::string &program) {
  return triage::explain(configuration.knownFaults(),
                         [&](const drivers::Hiding &hiding) { return check(program, hiding); })
      .fault;
}

llvm::Expected<const Finding *> Harness::file(const std::string &program,
                                              const CheckResult &failure) {
  if (buckets.attribute(failure))
    return nullptr;
  process::Worker worker(settings.executable, address);
  worker.isQuiet = true;
  llvm::Expected<Finding> finding =
      triage::Triage(worker, configuration, settings.executable, {}).reduce(program, failure);
  if (!finding)
    return finding.takeError();
  buckets.recognize(*finding);
  if (isOldDriverFault(*finding, configuration))
    buckets.markKnown(finding->key);
  const Finding *bucket = buckets.add(std::move(*finding)).first;
  return bucket->count == 1 ? bucket : nullptr;
}

std::string Harness::programOf(std::span<const uint8_t> bytes) const {
  std::optional<generator::Genome> genome = llvm::expectedToOptional(generator::decode(bytes));
  return genome ? generator::generate(*genome, options()) : "";
}

llvm::Expected<Trial> Harness::tryInput(std::span<const uint8_t> bytes) {
  std::string program = programOf(bytes);
  if (program.empty())
    return Trial();
  CheckResult result = check(program);
  if (result.verdict == Verdict::Pass || result.verdict == Verdict::Unsupported ||
      result.verdict == Verdict::Untouched)
    return Trial{result.verdict == Verdict::Pass};

  std::string name = nameOf(result.verdict), headline = result.message();
  bool isKnown = false;
  if (isFailure(result.verdict)) {
    llvm::Expected<const Finding *> bucket = file(program, result);
    if (!bucket)
      return bucket.takeError();
    if (!*bucket)
      return Trial();
    name = (*bucket)->name;
    headline = (*bucket)->headline();
    isKnown = buckets.wasKnown(**bucket);
  }
  if (!settings.collectFolder.empty()) {
    if (llvm::Error error = writeFile(settings.collectFolder + "/" + name,
                                      llvm::toStringRef({bytes.data(), bytes.size()})))
      return error;
    return Trial();
  }
  if (isKnown)
    return Trial();
  return Trial{false, llvm::formatv("{0}: {1}\nFor a report: vksmith replay ARTIFACT --out DIR{2}",
                                    name, headline, configuration.flagsAndDevice())};
}

generator::Options Harness::steeredOptions(generator::Choices &choices) const {
  generator::Options steered = options();
  if (choices.below(triage::kUnsteeredOneIn) != 0)
    steered.avoided = buckets.triggers(false);
  return steered;
}

} // namespace vksmith::guided
