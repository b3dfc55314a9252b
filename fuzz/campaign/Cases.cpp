#include "fuzz/campaign/Cases.h"

#include "conformance/check/Quirks.h"
#include "lowering/Pipeline.h"
#include "lowering/SupportTable.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::campaign {
namespace {

namespace pass = lowering::optional_pass;

std::vector<std::string> drawOptionalPasses(generator::Choices &choices,
                                            const generator::Options &options) {
  constexpr uint64_t kOneCaseIn = 4, kOnePassIn = 3;
  std::vector<std::string> candidates = {pass::kCanonicalize, pass::kRewriteInserts,
                                         pass::kWebGpuPrepare},
                           drawn;
  if (options.stockOnly)
    candidates.insert(candidates.end(),
                      {pass::kCanonicalizeGl, pass::kUnrollVectors, pass::kRoundTrip});
  if (choices.below(kOneCaseIn) == 0)
    for (const std::string &name : candidates)
      if (choices.below(kOnePassIn) == 0 && !options.avoided.contains(name))
        drawn.push_back('"' + name + '"');
  return drawn;
}

} // namespace

void CaseSource::aimAt(const runtime::DeviceInfo &device, const check::CheckOptions &options) {
  generator.target = device.target;
  generator.target.features = device.target.features.without(options.hiddenFeatures);
  generator.stockOnly = !options.testsOwnPipeline();
  for (const check::Quirk &quirk : check::quirksOf(device)) {
    generator.loopBudget = std::max(generator.loopBudget, quirk.loopBudget);
    generator.needsWholeSubgroupRows |= quirk.needsWholeSubgroupRows;
    for (llvm::StringRef shape : llvm::split(quirk.avoided, ','))
      if (!shape.empty())
        generator.avoided.insert(shape.str());
  }
}

std::string CaseSource::generate(uint64_t index) const {
  generator::Choices choices(seed, index);
  std::string text = generator::generate(choices, generator);
  // In the file, so that a case needs no flags to fail again.
  if (std::vector<std::string> passes = drawOptionalPasses(choices, generator); !passes.empty())
    text.insert(text.find("gpu.container_module"),
                std::string(pass::kAttribute) + " = [" + llvm::join(passes, ", ") + "], ");
  return text;
}

void Coverage::add(const std::map<std::string, uint64_t> &executed) {
  for (const auto &[shape, count] : executed)
    countByShape[shape] += count;
}

std::vector<std::string> Coverage::holes(const Target &target) const {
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
    // No well-defined program executes ub.unreachable.
    for (const std::string &op : row.opNames())
      for (const std::string &suffix : suffixes)
        if (!countByShape.contains(op + suffix) && op != "ub.unreachable")
          missing.push_back(op + suffix);
  }
  return missing;
}

} // namespace vksmith::campaign
