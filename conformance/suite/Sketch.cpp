#include "conformance/suite/Sketch.h"

#include "conformance/suite/Scaffold.h"

#include "llvm/ADT/StringExtras.h"

#include <memory>
#include <span>

namespace vksmith::suite {
namespace {

using enum Feature;

/// How a case holds i8, i16 and f16.
struct Form {
  const char *suffix;
  bool hasArithmetic, hasStorage;
};
constexpr Form kForms[] = {{".native", true, true},
                           {".emulated", false, false},
                           {".emulated-storage", true, false},
                           {".emulated-arithmetic", false, true}};

FeatureSet needsOf(const Sketch &sketch, const Form &form) {
  auto uses = [&](const char *type) { return llvm::StringRef(sketch.body).contains(type); };
  FeatureSet needs = sketch.needs;
  auto need = [&](Feature feature, bool isNeeded) {
    needs.set(feature, isNeeded || needs.has(feature));
  };
  need(Int64, uses("i64"));
  need(Float64, uses("f64"));
  need(Int8, form.hasArithmetic && uses("i8"));
  need(Int16, form.hasArithmetic && (uses("i16") || uses("f16")));
  need(Float16, form.hasArithmetic && uses("f16"));
  need(Storage8, form.hasStorage && uses("i8"));
  need(Storage16, form.hasStorage && (uses("i16") || uses("f16")));
  return needs;
}

FeatureSet withheldBy(const Form &form) {
  FeatureSet withheld;
  for (Feature feature : {Int8, Int16, Float16})
    withheld.set(feature, !form.hasArithmetic);
  for (Feature feature : {Storage8, Storage16})
    withheld.set(feature, !form.hasStorage);
  return withheld;
}

void addForType(Cases &cases, llvm::StringRef group, Sketch sketch, const Element &type) {
  // Stock MLIR cannot add two i1, which would hide the op under test.
  const char *addition = type.isFloat      ? "arith.addf"
                         : type.width == 1 ? "arith.xori"
                                           : "arith.addi";
  for (std::string *text : {&sketch.body, &sketch.declarations})
    *text = fill(*text, {{'T', type.name}, {'A', addition}});
  std::string name = llvm::join_items('.', group, sketch.op, type.name);
  if (!sketch.variant.empty())
    name += "." + sketch.variant;

  bool isNarrow = needsOf(sketch, kForms[0]).bits() != needsOf(sketch, kForms[1]).bits();
  auto shared = std::make_shared<const Sketch>(std::move(sketch));
  for (const Form &form : std::span(kForms, !isNarrow ? 1 : shared->variesStorage ? 4 : 2))
    cases.push_back({isNarrow ? name + form.suffix : name, shared->op, type.name,
                     needsOf(*shared, form),
                     [shared, type, withheld = withheldBy(form)](const Target &target) {
                       return scaffold(*shared, type, withheld, target);
                     }});
}

} // namespace

void add(Cases &cases, llvm::StringRef group, const Sketch &sketch) {
  for (const Element &type : elementsIn(sketch.types))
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

std::vector<Element> elementsIn(llvm::StringRef types) {
  std::vector<Element> elements;
  for (llvm::StringRef name : llvm::split(types, ' '))
    elements.emplace_back(name);
  return elements;
}

} // namespace vksmith::suite
