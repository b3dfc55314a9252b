#include "conformance/runner/Plan.h"

#include "conformance/toolchain/Subject.h"

#include "llvm/ADT/StringExtras.h"

#include <ctime>

namespace vksmith::runner {

results::RunInfo describeRun(const Plan &plan, const Subject &subject) {
  if (subject.absent)
    return *subject.absent;
  const Configuration &configuration = subject.configuration;
  results::RunInfo info;
  info.command = plan.command;
  info.device = configuration.device.name;
  // Two cards of one model must not pass for one.
  size_t twinsBefore = std::count_if(plan.subjects.data(), &subject, [&](const Subject &other) {
    return other.configuration.flags() == configuration.flags() &&
           other.configuration.device.name == configuration.device.name &&
           other.configuration.device.driver == configuration.device.driver;
  });
  if (twinsBefore != 0)
    info.device += " #" + std::to_string(twinsBefore + 1);
  info.driver = configuration.device.driver;
  info.pipeline = subjectNameOf(configuration.options);
  info.variant = variantOf(configuration.options);
  info.versions = versionsOf(configuration.options);
  info.flags = configuration.flagsNamingDevice();
  if (plan.seed)
    info.seed = *plan.seed + subject.seedOffset;
  info.plannedCases = plan.cases;
  info.shard = plan.shard;
  info.shardCount = plan.shardCount;
  info.startedAt = std::time(nullptr);

  info.settings = plan.settings;
  info.settings.merge(settingsOf(configuration.options));
  info.settings["--known"] = llvm::join(llvm::make_first_range(plan.known), "\n");
  if (subject.expectations) {
    info.baseline = subject.expectations->baseline.text();
    info.settings["--skips"] = subject.expectations->skips.text();
    info.settings["--flakes"] = subject.expectations->flakes.text();
  }
  return info;
}

} // namespace vksmith::runner
