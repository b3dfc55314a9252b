#include "fuzz/guided/Session.h"

#include "conformance/check/Command.h"
#include "fuzz/campaign/Triage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::guided {

using campaign::Finding;
using check::Verdict;

llvm::Expected<std::unique_ptr<Session>> Session::open(Settings settings, check::Hooks hooks) {
  std::vector<Finding> known;
  for (const std::string &folder : settings.knownFolders) {
    auto findings = campaign::readKnown(folder);
    if (!findings)
      return findings.takeError();
    for (const auto &[name, stored] : *findings)
      known.push_back(campaign::bucketOf(stored, 0));
  }
  if (!settings.collectFolder.empty())
    if (std::error_code error = llvm::sys::fs::create_directories(settings.collectFolder))
      return llvm::createFileError(settings.collectFolder, error);

  std::unique_ptr<Session> session(new Session(settings, known));
  if (llvm::Error error =
          check::findDevice(settings.executable, settings.device).moveInto(session->address))
    return error;
  if (llvm::Error error = check::openForChecks(session->address).moveInto(session->device))
    return error;
  session->setting.device =
      session->device ? session->device->info() : check::referenceDeviceInfo();
  session->setting.selector = settings.device;
  session->setting.options.stockPipeline = settings.stockPipeline;
  session->setting.options.countsOps = true;
  session->source.aimAt(session->setting.device, session->setting.options);
  session->hooks = std::move(hooks);
  session->features.listenTo(session->hooks);
  return session;
}

check::CheckResult Session::check(const std::string &program) {
  constexpr int kSignalStatus = 128;
  if (!checker)
    checker = std::make_unique<check::Checker>(device.get(), progress, hooks);
  features.clear();
  check::CheckResult result;
  auto run = [&] { result = checker->check("case.mlir", program, setting.options); };
  // A crash of our own is better left to libFuzzer and the sanitizers, which show its stack.
  if (setting.options.testsOwnPipeline()) {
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
  if (progress.stage == check::Stage::Driver)
    llvm::CrashRecoveryContext::throwIfCrash(recovery.RetCode);
  // Its context is in no state to be destroyed.
  llvm::BuryPointer(std::move(checker));
  return check::describeCrash(progress, std::string("crashed: ") + strsignal(signal));
}

llvm::Expected<const Finding *> Session::file(const std::string &program,
                                              const check::CheckResult &failure) {
  if (buckets.attribute(failure))
    return nullptr;
  check::Worker worker(settings.executable, address);
  worker.isQuiet = true;
  llvm::Expected<Finding> finding =
      campaign::Triage(worker, setting, settings.executable, {}).reduce(program, failure);
  if (!finding)
    return finding.takeError();
  if (isOldDriverFault(*finding, setting))
    buckets.markKnown(finding->key);
  const Finding *bucket = buckets.add(std::move(*finding)).first;
  return bucket->count == 1 ? bucket : nullptr;
}

std::string Session::programOf(std::span<const uint8_t> bytes) const {
  std::optional<generator::Genome> genome = llvm::expectedToOptional(generator::decode(bytes));
  return genome ? generator::generate(*genome, options()) : "";
}

llvm::Expected<Trial> Session::tryInput(std::span<const uint8_t> bytes) {
  std::string program = programOf(bytes);
  if (program.empty())
    return Trial();
  check::CheckResult result = check(program);
  if (result.verdict == Verdict::Pass || result.verdict == Verdict::Unsupported)
    return Trial{result.verdict == Verdict::Pass};

  std::string name = nameOf(result.verdict), headline = result.message;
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
    if (llvm::Error error = check::writeFile(settings.collectFolder + "/" + name,
                                             llvm::toStringRef({bytes.data(), bytes.size()})))
      return error;
    return Trial();
  }
  if (isKnown)
    return Trial();
  return Trial{false, llvm::formatv("{0}: {1}\nFor a report: vksmith replay ARTIFACT --out DIR{2}",
                                    name, headline, setting.flagsAndDevice())};
}

generator::Options Session::steeredOptions(generator::Choices &choices) const {
  generator::Options steered = options();
  if (choices.below(campaign::kUnsteeredOneIn) != 0)
    steered.avoided = buckets.triggers(false);
  return steered;
}

} // namespace vksmith::guided
