#include "conformance/check/Verdict.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::check {

namespace json = llvm::json;

char Concluded::ID = 0;

std::optional<Verdict> verdictNamed(llvm::StringRef name) {
  const auto *found = llvm::find(kVerdictNames, name);
  if (found == std::end(kVerdictNames))
    return std::nullopt;
  return static_cast<Verdict>(found - std::begin(kVerdictNames));
}

ExitStatus exitStatusOf(Verdict verdict) {
  switch (verdict) {
  case Verdict::Pass:
    return kAllWell;
  case Verdict::Unsupported:
    return kUnsupported;
  case Verdict::Undefined:
  case Verdict::BadInput:
    return kBadInput;
  default:
    return kFailureFound;
  }
}

bool isFailure(Verdict verdict) { return exitStatusOf(verdict) == kFailureFound; }

Comparisons &Comparisons::operator+=(const Comparisons &other) {
  exact += other.exact;
  interval += other.interval;
  open += other.open;
  return *this;
}

std::string Comparisons::describe() const {
  return llvm::formatv("elements compared: {0} exactly, {1} by interval, {2} not at all", exact,
                       interval, open);
}

json::Value textToJson(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

json::Value toJSON(const Comparisons &comparisons) {
  return json::Object{
      {"exact", comparisons.exact}, {"interval", comparisons.interval}, {"open", comparisons.open}};
}

json::Value toJSON(const CheckResult &result) {
  json::Object evidence, executed;
  for (const auto &[shape, count] : result.executed)
    executed[shape] = count;
  for (const auto &[name, text] : result.evidence)
    evidence[name] = textToJson(text);
  return json::Object{
      {"verdict", nameOf(result.verdict)},       {"message", textToJson(result.message)},
      {"stage", static_cast<int>(result.stage)}, {"pass", textToJson(result.pass)},
      {"pattern", textToJson(result.pattern)},   {"comparisons", result.comparisons},
      {"executed", std::move(executed)},         {"evidence", std::move(evidence)}};
}

bool fromJSON(const json::Value &value, Comparisons &comparisons, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("exact", comparisons.exact) &&
         object.map("interval", comparisons.interval) && object.map("open", comparisons.open);
}

bool fromJSON(const json::Value &value, CheckResult &result, json::Path path) {
  json::ObjectMapper object(value, path);
  std::string verdict;
  int stage = 0;
  if (!object || !object.map("verdict", verdict) || !object.map("stage", stage))
    return false;
  std::optional<Verdict> known = verdictNamed(verdict);
  result.verdict = known.value_or(Verdict::InternalError);
  result.stage = static_cast<Stage>(stage);
  return known && object.map("message", result.message) && object.map("pass", result.pass) &&
         object.map("pattern", result.pattern) && object.map("comparisons", result.comparisons) &&
         object.map("executed", result.executed) && object.map("evidence", result.evidence);
}

llvm::Error conclude(Verdict verdict, const llvm::Twine &message) {
  return llvm::make_error<Concluded>(CheckResult{verdict, message.str()});
}

CheckResult resultOf(llvm::Error error) {
  CheckResult result;
  llvm::handleAllErrors(
      std::move(error), [&](const Concluded &concluded) { result = concluded.result; },
      [&](const llvm::ErrorInfoBase &other) { result = {Verdict::BadInput, other.message()}; });
  return result;
}

} // namespace vksmith::check
