#include "fuzz/campaign/Cases.h"

#include "conformance/check/Command.h"
#include "conformance/check/Quirks.h"
#include "lowering/SupportTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::campaign {
namespace {

std::string originOf(const CaseSource &source, uint64_t index, const Setting &setting) {
  const generator::Options &options = source.generator;
  std::string command = llvm::formatv("vksmith generate --seed {0} --index {1} --size {2}{3}",
                                      source.seed, index, options.size, setting.flags());
  if (!options.families.empty())
    command += " --families=" + llvm::join(options.families, ",");
  if (!options.avoided.empty())
    command += " --avoid=" + check::shellQuoted(llvm::join(options.avoided, ","));
  return command;
}

} // namespace

void CaseSource::aimAt(const runtime::DeviceInfo &device, const check::CheckOptions &options) {
  generator.target = device.target;
  generator.target.features = device.target.features.without(options.hiddenFeatures);
  generator.stockOnly = !options.testsOwnPipeline();
  for (const check::Quirk &quirk : check::quirksOf(device)) {
    generator.loopBudget = std::max(generator.loopBudget, quirk.loopBudget);
    generator.needsWholeSubgroupRows |= quirk.needsWholeSubgroupRows;
  }
}

std::string CaseSource::generate(uint64_t index) const {
  generator::Choices choices(seed, index);
  return generator::generate(choices, generator);
}

void useGeneratedCases(Plan &plan, const CaseSource &source) {
  plan.seed = source.seed;
  plan.settings["--size"] = std::to_string(source.generator.size);
  plan.settings["--families"] = llvm::join(source.generator.families, ",");
  plan.settings["--avoid"] = llvm::join(source.generator.avoided, ",");
  std::vector<Setting> all;
  for (const Subject &subject : plan.subjects) {
    all.push_back(subject.setting);
    if (plan.subjects.size() > 1)
      plan.settings["--devices"] += subject.setting.device.driver + "\n";
  }
  plan.makeCase = [source, all](uint64_t index, const Setting &setting,
                                const std::set<std::string> &avoided) {
    CaseSource alone = source;
    alone.aimAt(setting.device, setting.options);
    alone.generator.avoided.insert(avoided.begin(), avoided.end());
    // Devices can be compared only on the same text, which must keep clear of the faults of each.
    CaseSource shared = alone;
    for (const Setting &other : all)
      if (targetsAgree(other, setting))
        shared.aimAt(other.device, other.options);
    Case made{.text = shared.generate(index)};
    if (all.size() == 1 || made.text == alone.generate(index))
      made.origin = originOf(alone, index, setting);
    return made;
  };
}

std::vector<std::string> findHoles(const std::map<std::string, uint64_t> &executed,
                                   const Target &target) {
  // Declarations, and the one op that no well-defined program reaches.
  constexpr const char *kNeverExecuted[] = {"gpu.module", "gpu.func", "func.func", "memref.global",
                                            "ub.unreachable"};
  std::set<std::string> lackResultType;
  if (!target.has(Feature::Int64))
    lackResultType = {"arith.extsi i32", "arith.extui i32"};
  if (!target.has(Feature::Float64))
    lackResultType.insert("arith.extf f32");
  std::vector<std::string> missing;
  for (const lowering::SupportRow &row : lowering::supportTable()) {
    if (row.place != lowering::Place::Kernel)
      continue;
    std::vector<std::string> suffixes;
    for (const std::string &type : row.typeNames())
      if ((type != "i64" || target.has(Feature::Int64)) &&
          (type != "f64" || target.has(Feature::Float64)))
        suffixes.push_back(" " + type);
    if (row.types.empty())
      suffixes.emplace_back();
    for (const std::string &op : row.opNames())
      for (const std::string &suffix : suffixes)
        if (!executed.contains(op + suffix) && !llvm::is_contained(kNeverExecuted, op) &&
            !lackResultType.contains(op + suffix))
          missing.push_back(op + suffix);
  }
  return missing;
}

} // namespace vksmith::campaign
