#include "conformance/drivers/KnownFaults.h"

#include "lowering/Workarounds.h"
#include "lowering/forms/Forms.h"
#include "support/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace vksmith::drivers {

namespace json = llvm::json;
using llvm::StringRef;

namespace {

constexpr int kFormat = 1;

constexpr llvm::StringLiteral kRecorded =
#include "KnownFaults.inc"
    ;

/// Takes each field out of a fault's object, so that a misspelt one is left over.
class Fields {
public:
  explicit Fields(json::Object object) : rest(std::move(object)) {}

  template <typename T>
  void take(const char *name, T &value, const char *expected = "a string") {
    json::Path::Root root;
    if (const json::Value *given = rest.get(name))
      require(fromJSON(*given, value, root), name, expected);
    rest.erase(name);
  }

  void takeVersion(const char *name, llvm::VersionTuple &version) {
    constexpr const char *kExpected = "a version in quotes, such as \"22.3\"";
    std::string text;
    take(name, text, kExpected);
    require(text.empty() || !version.tryParse(text), name, kExpected);
  }

  void takeWords(const char *name, std::set<std::string> &words) {
    std::string text;
    take(name, text);
    llvm::SmallVector<StringRef> each;
    llvm::SplitString(text, each);
    for (StringRef word : each)
      words.emplace(word);
  }

  void require(bool holds, StringRef name, const llvm::Twine &expected) {
    if (!holds && problem.empty())
      problem = ("\"" + name + "\" must be " + expected).str();
  }

  std::string firstProblem() const {
    return rest.empty() ? problem : "there is no field \"" + rest.begin()->first.str() + "\"";
  }

private:
  json::Object rest;
  std::string problem;
};

llvm::Expected<KnownFault> parseFault(const json::Value &value) {
  if (!value.getAsObject())
    return llvm::createStringError("it must be an object");
  KnownFault fault;
  Fields fields(*value.getAsObject());
  fields.take("name", fault.name);
  fields.take("driver", fault.driver);
  fields.takeVersion("since", fault.since);
  fields.takeVersion("before", fault.before);
  fields.take("description", fault.description);
  fields.take("reproducer", fault.reproducer);
  fields.take("loop_budget", fault.loopBudget, "a whole number");
  fields.take("whole_subgroup_rows", fault.needsWholeSubgroupRows, "true or false");
  fields.take("lowering_workaround", fault.loweringWorkaround);
  fields.takeWords("avoid_forms", fault.avoidedForms);
  fields.takeWords("hide_zeros_in", fault.hiding.zerosIn);
  fields.takeWords("hide_operands_of", fault.hiding.operandsOf);

  // The name becomes a folder's.
  auto isPlain = [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; };
  fields.require(!fault.name.empty() && llvm::all_of(fault.name, isPlain), "name",
                 "made of letters, digits, '-' and '_'");
  fields.require(!fault.driver.empty(), "driver", "a part of the driver's name");
  llvm::ArrayRef<StringRef> workarounds = lowering::workaround::kAll;
  fields.require(fault.loweringWorkaround.empty() ||
                     llvm::is_contained(workarounds, fault.loweringWorkaround),
                 "lowering_workaround", "one of " + llvm::join(workarounds, ", "));
  for (const std::string &name : fault.avoidedForms)
    fields.require(!llvm::errorToBool(forms::rulesNamed(name).takeError()), "avoid_forms",
                   "names that --spirv-forms takes");
  if (std::string problem = fields.firstProblem(); !problem.empty())
    return llvm::createStringError(problem);
  return fault;
}

} // namespace

bool KnownFault::afflicts(const runtime::DeviceInfo &device) const {
  size_t at = StringRef(device.driver).find_insensitive(driver);
  if (at == StringRef::npos)
    return false;
  if (since.empty() && before.empty())
    return true;
  StringRef number = StringRef(device.driver)
                         .drop_front(at + driver.size())
                         .drop_until(llvm::isDigit)
                         .take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
  llvm::VersionTuple version;
  return !version.tryParse(number.rtrim('.')) && version >= since &&
         (before.empty() || version < before);
}

llvm::Expected<std::vector<KnownFault>> parseKnownFaults(StringRef text) {
  llvm::Expected<json::Value> value = parseJson(text);
  if (!value)
    return value.takeError();
  if (!value->getAsObject() || !value->getAsObject()->get("format"))
    return llvm::createStringError(R"(it must have the form {"format": 1, "faults": [...]})");
  if (llvm::Error error = checkFormat(*value, kFormat))
    return error;
  const json::Array *listed = value->getAsObject()->getArray("faults");
  if (!listed)
    return llvm::createStringError("it has no list of \"faults\"");
  std::vector<KnownFault> faults;
  for (const json::Value &entry : *listed)
    if (llvm::Error error = parseFault(entry).moveInto(faults.emplace_back()))
      return llvm::createStringError("fault " + llvm::Twine(faults.size()) + ": " +
                                     llvm::toString(std::move(error)));
  return faults;
}

llvm::Expected<std::vector<KnownFault>> readKnownFaults(const std::string &path) {
  constexpr uint64_t kMaxBytes = 1 << 20;
  auto refuse = [&](const llvm::Twine &why) { return llvm::createStringError(path + ": " + why); };
  // Each worker reads it again, which a pipe would not allow.
  uint64_t size = 0;
  if (!llvm::sys::fs::file_size(path, size) &&
      (!llvm::sys::fs::is_regular_file(path) || size > kMaxBytes))
    return refuse("it must be an ordinary file of at most 1 MiB");
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return refuse(file.getError().message());
  llvm::Expected<std::vector<KnownFault>> faults = parseKnownFaults((*file)->getBuffer());
  if (!faults)
    return refuse(llvm::toString(faults.takeError()));
  return faults;
}

const std::vector<KnownFault> &recordedFaults() {
  static const std::vector<KnownFault> faults = llvm::cantFail(parseKnownFaults(kRecorded));
  return faults;
}

std::vector<KnownFault> knownFaultsOf(const runtime::DeviceInfo &device,
                                      llvm::ArrayRef<KnownFault> all) {
  std::vector<KnownFault> faults;
  llvm::copy_if(all, std::back_inserter(faults),
                [&](const KnownFault &fault) { return fault.afflicts(device); });
  return faults;
}

std::set<std::string> loweringWorkaroundsFor(llvm::ArrayRef<KnownFault> faults) {
  std::set<std::string> names;
  for (const KnownFault &fault : faults)
    if (!fault.loweringWorkaround.empty())
      names.insert(fault.loweringWorkaround);
  return names;
}

} // namespace vksmith::drivers
