#include "fuzz/campaign/Cases.h"

#include "conformance/check/Quirks.h"
#include "lowering/SupportTable.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::campaign {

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

void Coverage::add(const std::map<std::string, uint64_t> &executed) {
  for (const auto &[shape, count] : executed)
    countByShape[shape] += count;
}

std::vector<std::string> Coverage::holes(const Target &target) const {
  // Declarations, and the one op that no well-defined program reaches.
  constexpr const char *kNeverExecuted[] = {"gpu.module", "gpu.func", "func.func", "memref.global",
                                            "ub.unreachable"};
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
        if (!countByShape.contains(op + suffix) && !llvm::is_contained(kNeverExecuted, op))
          missing.push_back(op + suffix);
  }
  return missing;
}

} // namespace vksmith::campaign
