#include "conformance/transform/catalogue/Entries.h"

#include "conformance/transform/catalogue/Preconditions.h"
#include "support/Json.h"

#include "llvm/ADT/StringSet.h"

namespace vksmith::transform {

namespace json = llvm::json;
using llvm::StringLiteral;
using llvm::StringRef;

namespace {

constexpr int kFormat = 1;
constexpr uint64_t kMaxWeight = 1'000'000;

constexpr StringLiteral kBuiltIn =
#include "Passes.inc"
    ;

/// Reads an object's fields, and refuses one that nothing asked for.
class Fields {
public:
  Fields(const json::Value &value, json::Path path) : object(value.getAsObject()), path(path) {
    if (!object)
      path.report("expected object");
  }

  template <typename T>
  bool optional(StringLiteral name, T &value) {
    known.push_back(name);
    const json::Value *given = object ? object->get(name) : nullptr;
    return object && (!given || fromJSON(*given, value, path.field(name)));
  }

  template <typename T>
  bool required(StringLiteral name, T &value) {
    return optional(name, value) && check(object->get(name), name, "missing value");
  }

  bool check(bool holds, StringRef name, StringLiteral complaint) {
    if (!holds)
      path.field(name).report(complaint);
    return holds;
  }

  bool hasNoOthers() {
    return llvm::all_of(*object, [&](const auto &field) {
      return check(llvm::is_contained(known, StringRef(field.first)), field.first, "unknown field");
    });
  }

private:
  const json::Object *object;
  json::Path path;
  llvm::SmallVector<StringRef> known;
};

} // namespace

// Outside the unnamed namespace, so that llvm::json finds them by their arguments.
static bool fromJSON(const json::Value &value, Bound &bound, json::Path path) {
  Fields fields(value, path);
  reference::Approximation &by = bound.approximation;
  return fields.required("ops", bound.ops) && fields.optional("when", bound.when) &&
         fields.optional("ulps", by.ulps) && fields.optional("relative", by.relative) &&
         fields.optional("absolute", by.absolute) && fields.optional("epsilons", by.epsilons) &&
         fields.optional("least", by.least) && fields.optional("most", by.most) &&
         fields.optional("keeps_specials", by.keepsSpecials) &&
         fields.required("source", bound.source) && fields.hasNoOthers() &&
         fields.check(by.ulps >= 0, "ulps", "negative bound") &&
         fields.check(by.relative >= 0, "relative", "negative bound") &&
         fields.check(by.epsilons >= 0, "epsilons", "negative bound") &&
         fields.check(by.absolute >= 0, "absolute", "negative bound");
}

static bool fromJSON(const json::Value &value, Precondition &precondition, json::Path path) {
  Fields fields(value, path);
  return fields.required("check", precondition.check) && fields.optional("of", precondition.of) &&
         fields.optional("when", precondition.when) &&
         fields.required("assumes", precondition.assumes) &&
         fields.required("source", precondition.source) && fields.hasNoOthers() &&
         fields.check(findCheck(precondition.check), "check", "unknown check");
}

static bool fromJSON(const json::Value &value, Entry &entry, json::Path path) {
  Fields fields(value, path);
  auto isEmpty = [](const std::vector<std::string> &choices) { return choices.empty(); };
  return fields.required("pass", entry.pass) && fields.required("weight", entry.weight) &&
         fields.optional("needs", entry.needs) && fields.optional("options", entry.options) &&
         fields.optional("bounds", entry.bounds) &&
         fields.optional("preconditions", entry.preconditions) && fields.hasNoOthers() &&
         fields.check(entry.weight <= kMaxWeight, "weight", "more than a million") &&
         fields.check(llvm::none_of(entry.options, isEmpty), "options", "empty list of choices");
}

llvm::Expected<std::vector<Entry>> parseEntries(StringRef text) {
  llvm::Expected<json::Value> value = parseJson(text);
  if (!value)
    return value.takeError();
  if (llvm::Error error = checkFormat(*value, kFormat))
    return error;
  json::Path::Root root("catalogue");
  Fields fields(*value, root);
  int64_t format = 0;
  std::vector<Entry> entries;
  if (!fields.required("format", format) || !fields.required("passes", entries) ||
      !fields.hasNoOthers())
    return root.getError();
  llvm::StringSet<> seen;
  for (auto [index, entry] : llvm::enumerate(entries))
    if (!seen.insert(entry.pass).second)
      return llvm::createStringError("repeated pass at catalogue.passes[" + llvm::Twine(index) +
                                     "]");
  return entries;
}

const std::vector<Entry> &builtInEntries() {
  static const std::vector<Entry> entries = llvm::cantFail(parseEntries(kBuiltIn));
  return entries;
}

} // namespace vksmith::transform
