#include "conformance/transform/catalogue/Catalogue.h"

#include "conformance/profile/Profile.h"
#include "conformance/transform/catalogue/Entries.h"
#include "conformance/transform/catalogue/Inventory.h"
#include "conformance/transform/catalogue/PassOptions.h"
#include "conformance/transform/catalogue/Preconditions.h"
#include "conformance/transform/catalogue/Registration.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::transform {

using llvm::StringRef;

namespace {

const Entry *findEntry(StringRef pass) {
  const std::vector<Entry> &entries = builtInEntries();
  auto found = llvm::find_if(entries, [&](const Entry &entry) { return entry.pass == pass; });
  return found == entries.end() ? nullptr : &*found;
}

const std::vector<const Entry *> &drawableEntries() {
  static const std::vector<const Entry *> drawable = [] {
    registerUpstreamPasses();
    std::vector<const Entry *> entries;
    for (const Entry &entry : builtInEntries())
      if (entry.weight > 0 && mlir::PassInfo::lookup(entry.pass))
        entries.push_back(&entry);
    return entries;
  }();
  return drawable;
}

/// Removes one of `entries`, by weight. The standard's distributions differ between libraries.
const Entry &takeOne(std::vector<const Entry *> &entries, std::mt19937_64 &random) {
  uint64_t total = 0;
  for (const Entry *entry : entries)
    total += entry->weight;
  auto chosen = entries.begin();
  for (uint64_t rest = random() % total; rest >= (*chosen)->weight; ++chosen)
    rest -= (*chosen)->weight;
  const Entry &entry = **chosen;
  entries.erase(chosen);
  return entry;
}

std::string drawOptions(const Entry &entry, std::mt19937_64 &random) {
  llvm::SmallVector<StringRef> drawn;
  for (const std::vector<std::string> &choices : entry.options)
    if (StringRef choice = choices[random() % choices.size()]; !choice.empty())
      drawn.push_back(choice);
  return llvm::join(drawn, " ");
}

std::string firstBroken(const Entry &entry, const Situation &situation) {
  for (const Precondition &precondition : entry.preconditions) {
    if (!precondition.when.empty() && !isSet(situation.options, precondition.when))
      continue;
    if (findCheck(precondition.check)(situation, precondition.of))
      continue;
    return entry.pass + " assumes that " + precondition.assumes;
  }
  return "";
}

} // namespace

std::string drawPass(mlir::ModuleOp program, std::mt19937_64 &random, unsigned indexWidth) {
  Inventory inventory(program);
  auto avoided = program->getAttrOfType<mlir::ArrayAttr>(kAvoidedPassesAttribute);
  auto isAvoided = [&](StringRef pass) {
    return avoided && llvm::any_of(avoided, [&](mlir::Attribute name) {
             return llvm::isa<mlir::StringAttr>(name) && llvm::cast<mlir::StringAttr>(name) == pass;
           });
  };
  std::vector<const Entry *> suited;
  for (const Entry *entry : drawableEntries())
    if (!isAvoided(entry->pass) &&
        llvm::all_of(entry->needs, [&](StringRef need) { return inventory.hasAnyOf(need); }))
      suited.push_back(entry);
  while (!suited.empty()) {
    const Entry &entry = takeOne(suited, random);
    std::string options = drawOptions(entry, random);
    if (firstBroken(entry, {program, inventory, options, indexWidth}).empty())
      return options.empty() ? entry.pass : entry.pass + "{" + options + "}";
  }
  return "";
}

std::map<std::string, reference::Approximation, std::less<>> approximationsOf(StringRef pass,
                                                                              StringRef options) {
  std::map<std::string, reference::Approximation, std::less<>> byOp;
  if (const Entry *entry = findEntry(pass))
    for (const Bound &bound : entry->bounds)
      if (bound.when.empty() || isSet(options, bound.when))
        for (StringRef op : llvm::split(bound.ops, ' '))
          byOp.emplace(op, bound.approximation);
  return byOp;
}

std::string brokenPrecondition(StringRef pass, StringRef options, mlir::ModuleOp program,
                               unsigned indexWidth) {
  const Entry *entry = findEntry(pass);
  if (!entry || entry->preconditions.empty())
    return "";
  return firstBroken(*entry, {program, Inventory(program), options, indexWidth});
}

uint64_t weightOf(StringRef pass) {
  const Entry *entry = findEntry(pass);
  return entry ? entry->weight : 0;
}

std::vector<std::string> cataloguedPasses() {
  std::vector<std::string> names;
  for (const Entry *entry : drawableEntries())
    names.push_back(entry->pass);
  return names;
}

} // namespace vksmith::transform
