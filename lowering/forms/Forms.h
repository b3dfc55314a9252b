// Other ways to write a finished SPIR-V module, each with the same one right answer. See
// docs/spirv.md.
#pragma once

#include "target/Target.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>
#include <string>

namespace vksmith::forms {

using Words = std::vector<uint32_t>;

/// The attributes by which a program's module asks for forms: an array of names, the number that
/// settles their choices, and an array of instructions that its SPIR-V must not have.
inline constexpr const char *kFormsAttribute = "vksmith.spirv_forms",
                            *kSeedAttribute = "vksmith.spirv_seed",
                            *kAvoidedAttribute = "vksmith.avoided_instructions";

/// After it, only the SDK's SPIRV-Tools can read the module.
inline constexpr const char *kLastRule = "float-controls.defaults";

/// A form is a group of rules, each of which is named "form.rule".
struct RuleInfo {
  std::string name;
  FeatureSet needs;
  uint32_t leastSpirvMinor;

  llvm::StringRef form() const { return llvm::StringRef(name).split('.').first; }
  bool suits(const Target &target) const {
    return needs.without(target.features).empty() && target.spirvMinor >= leastSpirvMinor;
  }
};

llvm::ArrayRef<RuleInfo> allRules();
std::vector<std::string> formNames();
/// The rules that "all", a form or a rule stands for.
llvm::Expected<std::vector<std::string>> rulesNamed(llvm::StringRef name);

struct Request {
  /// Those that the target or the module has no place for are passed over.
  std::set<std::string> rules;
  uint64_t seed = 0;
  Target target;
  /// By the names of Inventory.h. A rule that would add one of these is passed over too.
  std::set<std::string> avoided = {};
  /// By set and binding, the sizes of the buffers that share no byte with another.
  std::map<std::pair<uint32_t, uint32_t>, uint64_t> separateBytes = {};
};

llvm::Expected<Words> rewrite(llvm::ArrayRef<uint32_t> spirv, const Request &request);

} // namespace vksmith::forms
