#include "fuzz/campaign/Plan.h"

#include "conformance/check/Validator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <ctime>

namespace vksmith::campaign {

bool targetsAgree(const Setting &one, const Setting &other) {
  using Bytes = std::array<std::byte, sizeof(Target)>;
  return std::bit_cast<Bytes>(one.target()) == std::bit_cast<Bytes>(other.target());
}

report::RunInfo describeRun(const Plan &plan, const Subject &subject) {
  const Setting &setting = subject.setting;
  report::RunInfo info;
  info.command = plan.command;
  info.device = setting.device.name;
  // Two cards of one model must not pass for one.
  size_t twinsBefore = std::count_if(plan.subjects.data(), &subject, [&](const Subject &other) {
    return other.setting.device.name == setting.device.name &&
           other.setting.device.driver == setting.device.driver;
  });
  if (twinsBefore != 0)
    info.device += " #" + std::to_string(twinsBefore + 1);
  info.driver = setting.device.driver;
  info.pipeline = setting.describePipeline();
  Setting variant = setting;
  variant.options.stockPipeline = false;
  variant.options.compilerCommand.clear();
  variant.options.validatorPath.clear();
  info.variant = variant.flags();
  info.versions = check::describeVersions();
  info.seed = plan.seed;
  info.plannedCases = plan.cases;
  info.shard = plan.shard;
  info.shardCount = plan.shardCount;
  info.startedAt = std::time(nullptr);

  info.settings = plan.settings;
  info.settings["--spirv-val"] = setting.options.validatorPath;
  info.settings["--step-budget"] = std::to_string(setting.options.stepBudget);
  info.settings["--timeout"] = llvm::formatv("{0:f3}", setting.options.timeoutSeconds);
  info.settings["--known"] = llvm::join(llvm::make_first_range(plan.known), "\n");
  if (subject.expectations) {
    info.baseline = subject.expectations->baseline.text();
    info.settings["--skips"] = subject.expectations->skips.text();
    info.settings["--flakes"] = subject.expectations->flakes.text();
  }
  return info;
}

} // namespace vksmith::campaign
