#include "conformance/suite/Sketch.h"

#include "conformance/suite/Scaffold.h"
#include "conformance/suite/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <memory>
#include <span>

namespace vksmith::suite {
namespace {

/// How a case holds narrow types.
struct Form {
  const char *suffix;
  bool hasArithmetic, hasStorage;
};
constexpr Form kForms[] = {{".native", true, true},
                           {".emulated", false, false},
                           {".emulated-storage", true, false},
                           {".emulated-arithmetic", false, true}};

/// Those without which it is emulated.
FeatureSet arithmeticFeaturesOf(ElementType type) {
  return FeatureSet::where(
      [&](Feature feature) { return isEmulated(type, {FeatureSet::all().without({feature})}); });
}

FeatureSet needsOf(const Sketch &sketch, const Form &form) {
  FeatureSet needs = sketch.needs;
  // The scaffolding carries an i1 in an i32.
  kAllTypes.without({I1}).forEach([&](ElementType type) {
    if (!llvm::StringRef(sketch.body).contains(nameOf(type)))
      return;
    if (form.hasArithmetic || widthOf(type) >= 32)
      needs = needs | arithmeticFeaturesOf(type);
    if (std::optional<Feature> storage = infoOf(type).storage; storage && form.hasStorage)
      needs.set(*storage);
  });
  return needs;
}

FeatureSet withheldBy(const Form &form) {
  return narrowTypeFeatures(!form.hasArithmetic, !form.hasStorage);
}

void addForType(Cases &cases, llvm::StringRef group, Sketch sketch, ElementType type) {
  // Stock MLIR cannot add two i1, which would hide the op under test.
  const char *addition = isFloat(type)        ? "arith.addf"
                         : widthOf(type) == 1 ? "arith.xori"
                                              : "arith.addi";
  for (std::string *text : {&sketch.body, &sketch.declarations})
    *text = fill(*text, {{'T', textOf(type)}, {'A', addition}});
  std::string name = llvm::join_items('.', group, sketch.op, textOf(type));
  if (!sketch.variant.empty())
    name += "." + sketch.variant;

  bool isNarrow = needsOf(sketch, kForms[0]) != needsOf(sketch, kForms[1]);
  auto shared = std::make_shared<const Sketch>(std::move(sketch));
  for (const Form &form : std::span(kForms, !isNarrow ? 1 : shared->variesStorage ? 4 : 2))
    cases.push_back({isNarrow ? name + form.suffix : name, shared->op, textOf(type),
                     needsOf(*shared, form),
                     [shared, type, withheld = withheldBy(form)](const Target &target) {
                       return scaffold(*shared, type, withheld, target);
                     }});
}

} // namespace

void add(Cases &cases, llvm::StringRef group, const Sketch &sketch) {
  for (ElementType type : inListingOrder(sketch.types))
    addForType(cases, group, sketch, type);
}

void add(Cases &cases, llvm::StringRef group, std::initializer_list<Sketch> sketches) {
  for (const Sketch &sketch : sketches)
    add(cases, group, sketch);
}

std::string fill(llvm::StringRef text, const std::map<char, std::string> &values) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '$' && at + 1 < text.size() && values.contains(text[at + 1]))
      result += values.at(text[++at]);
    else
      result += text[at];
  }
  return result;
}

} // namespace vksmith::suite
