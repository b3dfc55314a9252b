#include "lowering/forms/Inventory.h"
#include "lowering/forms/Rule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::forms {
namespace {

/// The rules of one stage are applied in any order.
const std::vector<Rules> &stages() {
  static const std::vector<Rules> kStages = [] {
    auto joined = [](std::initializer_list<Rules> families) {
      Rules all;
      for (const Rules &family : families)
        llvm::append_range(all, family);
      return all;
    };
    std::vector<Rules> all = {
        joined({idiomRules(), compositeRules(), functionRules(), integerRules(), floatRules(),
                matrixRules(), subgroupRules(), atomicRules()}),
        controlFlowRules(), constantRules()};
    for (const Rule &rule : joined({memoryRules(), optimizerRules(), floatControlRules()}))
      all.push_back({rule});
    return all;
  }();
  return kStages;
}

RuleInfo infoOf(const Rule &rule) { return {rule.name, rule.needs, rule.leastSpirvMinor}; }

uint64_t seedOf(const Rule &rule, const Request &request) {
  return llvm::xxh3_64bits(rule.name + std::to_string(request.seed));
}

size_t countAvoided(llvm::ArrayRef<uint32_t> spirv, const Request &request) {
  size_t total = 0;
  for (const auto &[name, count] : countInstructions(spirv))
    total += request.avoided.contains(name) ? count : 0;
  return total;
}

llvm::Error apply(const Rule &rule, const Context &context) {
  Module &module = context.module;
  Words before = context.request.avoided.empty() ? Words() : module.write();
  Id bound = module.bound;
  if (llvm::Error error = rule.apply(context))
    return error;
  if (module.bound != bound)
    rule.needs.forEach([&](Feature feature) { module.require(feature); });
  if (!before.empty() &&
      countAvoided(module.write(), context.request) > countAvoided(before, context.request))
    return Module::parse(before).moveInto(module);
  return llvm::Error::success();
}

} // namespace

llvm::ArrayRef<RuleInfo> allRules() {
  static const std::vector<RuleInfo> kInfos = [] {
    std::vector<RuleInfo> infos;
    for (const Rules &stage : stages())
      llvm::append_range(infos, llvm::map_range(stage, infoOf));
    std::ranges::sort(infos, {}, &RuleInfo::name);
    return infos;
  }();
  return kInfos;
}

std::vector<std::string> formNames() {
  std::vector<std::string> names;
  for (const RuleInfo &rule : allRules())
    if (!llvm::is_contained(names, rule.form()))
      names.emplace_back(rule.form());
  return names;
}

llvm::Expected<std::vector<std::string>> rulesNamed(llvm::StringRef name) {
  std::vector<std::string> names;
  for (const RuleInfo &rule : allRules())
    if (name == "all" || name == rule.name || name == rule.form())
      names.push_back(rule.name);
  if (names.empty())
    return llvm::createStringError(
        "'" + name + "' is no form of SPIR-V. There are: " + llvm::join(formNames(), ", "));
  return names;
}

llvm::Expected<Words> rewrite(llvm::ArrayRef<uint32_t> spirv, const Request &request) {
  llvm::Expected<Module> module = Module::parse(spirv);
  if (!module)
    return module.takeError();
  Id firstNewId = module->bound;
  for (const Rules &stage : stages()) {
    std::map<uint64_t, const Rule *> bySeed;
    for (const Rule &rule : stage)
      if (request.rules.contains(rule.name) && infoOf(rule).suits(request.target))
        bySeed.emplace(seedOf(rule, request), &rule);
    for (auto [seed, rule] : bySeed)
      if (llvm::Error error = apply(*rule, {*module, request, seed, firstNewId}))
        return llvm::createStringError(rule->name + (": " + llvm::toString(std::move(error))));
  }
  return module->write();
}

} // namespace vksmith::forms
