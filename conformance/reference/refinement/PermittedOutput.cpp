#include "conformance/reference/PermittedOutput.h"

#include "conformance/reference/floats/Range.h"
#include "conformance/reference/refinement/Observations.h"

#include "llvm/Support/Format.h"

namespace vksmith::reference {
namespace {

constexpr size_t kMostTexts = 12;

std::string textOf(double number) {
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%g", number);
  return text;
}

/// Bits grow with the magnitude, so where both ends have one text, so has all between them.
void addTexts(std::set<std::string> &texts, floats::Format format, uint64_t low, uint64_t high) {
  std::string first = textOf(floats::decode(format, low)),
              last = textOf(floats::decode(format, high));
  texts.insert({first, last});
  if (first == last || high - low < 2 || texts.size() > kMostTexts)
    return;
  uint64_t middle = low + (high - low) / 2;
  addTexts(texts, format, low, middle);
  addTexts(texts, format, middle, high);
}

std::vector<std::string> textsOf(const floats::Range &range, floats::Format format) {
  std::set<std::string> texts;
  auto addSide = [&](double nearer, double farther) {
    addTexts(texts, format, floats::encode(format, nearer), floats::encode(format, farther));
  };
  if (range.hasNumbers() && std::signbit(range.low))
    addSide(std::signbit(range.high) ? range.high : -0.0, range.low);
  if (range.hasNumbers() && !std::signbit(range.high))
    addSide(std::signbit(range.low) ? 0.0 : range.low, range.high);
  if (texts.size() > kMostTexts)
    return {};
  if (range.nan)
    texts.insert({"nan", "-nan"});
  return {texts.begin(), texts.end()};
}

PermittedPrint permittedFor(const PrintedValue &value, const Observations &seen) {
  const Cell &cell = value.cell;
  floats::Format format = value.type.format;
  PermittedPrint print{value.type.isFloat, cell.isUnusable()};
  bool isRanged =
      cell.state == State::Ranged && print.isFloat && seen.ranges[cell.origin].format == format;
  print.isBounded = isRanged || cell.state == State::Exact;
  if (isRanged)
    print.texts = textsOf(floats::rangeOf(seen.ranges[cell.origin]), format);
  else if (print.isBounded && print.isFloat)
    print.texts = textsOf(floats::Range::of(floats::decode(format, cell.bits)), format);
  else if (print.isBounded)
    print.texts = {value.isSigned ? std::to_string(static_cast<int64_t>(cell.bits))
                                  : std::to_string(cell.bits)};
  return print;
}

} // namespace

std::vector<PermittedPrint> permittedOutputOf(const Behaviour &behaviour) {
  const Observations &seen = *behaviour.observations;
  std::vector<PermittedPrint> output;
  if (behaviour.outcome.status == Outcome::Status::Finished && !seen.doubtfulFrom &&
      seen.excuse.empty())
    for (const PrintedValue &value : seen.values)
      output.push_back(permittedFor(value, seen));
  return output;
}

} // namespace vksmith::reference
