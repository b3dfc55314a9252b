// Holds the observations of a pass's result against those of its source.
#include "conformance/reference/floats/Range.h"
#include "conformance/reference/launch/Prints.h"
#include "conformance/reference/refinement/Values.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::reference {
namespace {

using Kind = Refinement::Kind;
using llvm::ArrayRef;
using llvm::formatv;

constexpr size_t kMostLines = 8;

/// "memref.store at file:line:column", as a device's mismatch has it.
std::string placeOf(const Observations &seen, Site site) {
  std::string text = seen.describe(site);
  std::erase(text, '\'');
  return text;
}

SeenValue valueOf(const Observations &seen, const PrintedValue &value) {
  return {seen, value.cell, value.type.isFloat ? std::optional(value.type.format) : std::nullopt,
          value.type.width, value.isSigned};
}

/// Emulating a wide type prints each value as its parts.
bool printsAlike(const PrintedValue &source, const PrintedValue &result) {
  return source.type.isFloat == result.type.isFloat && source.type.width <= result.type.width;
}

bool hasArgument(const ExpectedPrint &print, bool (*isWanted)(const floats::Value &)) {
  return llvm::any_of(print.arguments,
                      [&](const auto &argument) { return isWanted(argument.value); });
}

/// Any NaN will do for one.
ExpectedPrint withAnyNan(ExpectedPrint print) {
  for (auto &[type, value] : print.arguments)
    if (type.isFloat && floats::rangeOf(value).isOnlyNan())
      value = floats::bounded(type.format, floats::rangeOf(value));
  return print;
}

class Comparison {
public:
  Comparison(const Observations &source, const Observations &result)
      : source(source), result(result),
        sure(source.doubtfulFrom.value_or(
            Progress{source.values.size(), source.text.size(), source.launches.size()})) {}

  /// Stops at the first kind of observation that differs, since the rest follow from it.
  Refinement run() {
    bool correspond = launchesCorrespond();
    for (size_t index = 0; correspond && index < sure.launches && holds(); ++index)
      compareLaunch(index);
    if (holds())
      compareKernelPrints();
    if (holds())
      compareHostPrints();
    if (holds() && !source.doubtfulFrom && !(correspond && hasOnlyOutlinedKernels()))
      compareGlobals();
    if (holds() && found.comparisons.exact + found.comparisons.interval == 0)
      return {Kind::Unknown, "nothing could be compared", found.comparisons};
    return found;
  }

private:
  bool holds() const { return found.kind == Kind::Holds; }

  void addLine(bool isPoison, llvm::function_ref<std::string()> describe) {
    if (holds())
      found.kind = isPoison ? Kind::NewPoison : Kind::ChangedValue;
    if (++differences <= kMostLines)
      found.message += "\n  " + describe();
  }

  void sumUp(const llvm::Twine &what) {
    if (!holds())
      found.message = (llvm::Twine(differences) + " " + what + found.message).str();
  }

  bool hasOnlyOutlinedKernels() const {
    return llvm::none_of(source.launches,
                         [](const SeenLaunch &each) { return each.kernel.empty(); });
  }

  bool launchesCorrespond() const {
    return llvm::equal(source.launches, result.launches, [](const auto &a, const auto &b) {
      return a.kernel == b.kernel && a.signature == b.signature;
    });
  }

  /// Only what kernels wrote, since a pass may drop a store of the host that nothing reads.
  void compareBuffer(const SeenBuffer &before, const SeenBuffer &after) {
    for (size_t index = 0; index < before.cells.size(); ++index) {
      Site was = before.storedBy[index], is = after.storedBy[index];
      if (!was && !is)
        continue;
      SeenValue permitted(source, before.cells[index], before.format, 8 * before.unit);
      SeenValue got(result, after.cells[index], after.format, 8 * after.unit);
      permitted.tally(found.comparisons);
      if (!permitted.permits(got))
        addLine(got.hasNoValue(), [&] {
          return formatv("{0}[{1}]: got {2}, permitted {3}, from {4}", before.name, index,
                         got.describeResult(), permitted.describePermitted(),
                         was ? placeOf(source, was) : "a new " + placeOf(result, is))
              .str();
        });
    }
  }

  void compareBuffers(ArrayRef<SeenBuffer> before, ArrayRef<SeenBuffer> after) {
    for (const SeenBuffer &buffer : before)
      for (const SeenBuffer &other : after)
        if (buffer.identity == other.identity && buffer.layout == other.layout)
          compareBuffer(buffer, other);
  }

  void compareLaunch(size_t index) {
    compareBuffers(source.launches[index].buffers, result.launches[index].buffers);
    sumUp("element(s) differ after launch " + llvm::Twine(index + 1) + ", of @" +
          source.launches[index].kernel);
  }

  void compareGlobals() {
    compareBuffers(source.globals, result.globals);
    sumUp("element(s) differ when the program ends");
  }

  /// Launch by launch, unless a pass has merged or split them.
  void compareKernelPrints() {
    ArrayRef<SeenLaunch> before = source.launches, after = result.launches;
    if (source.doubtfulFrom)
      return;
    if (before.size() != after.size())
      comparePrints(before, after);
    else
      for (size_t index = 0; index < before.size(); ++index)
        comparePrints(before[index], after[index]);
    sumUp("print(s) of kernels differ");
  }

  void comparePrints(ArrayRef<SeenLaunch> before, ArrayRef<SeenLaunch> after) {
    std::vector<ExpectedPrint> permitted, got;
    for (const SeenLaunch &launch : before) {
      if (launch.printsAreOpen)
        return;
      llvm::append_range(permitted, llvm::map_range(launch.prints, withAnyNan));
    }
    for (const SeenLaunch &launch : after)
      llvm::append_range(got, launch.prints);
    for (const ExpectedPrint &print : permitted)
      tally(print);
    if (!findPrintedPoison(permitted, got))
      pairUp(permitted, got);
  }

  void tally(const ExpectedPrint &print) {
    Comparisons &counts = found.comparisons;
    counts.exact += print.arguments.empty();
    for (const auto &[type, value] : print.arguments) {
      if (value.kind >= floats::Value::Kind::Open)
        ++counts.open;
      else
        ++(!type.isFloat || floats::isExact(value) ? counts.exact : counts.interval);
    }
  }

  bool findPrintedPoison(ArrayRef<ExpectedPrint> permitted, ArrayRef<ExpectedPrint> got) {
    auto isAnything = [](const floats::Value &value) {
      return value.kind >= floats::Value::Kind::Open;
    };
    if (llvm::any_of(permitted, [&](const auto &print) { return hasArgument(print, isAnything); }))
      return false;
    const auto *print =
        llvm::find_if(got, [](const auto &each) { return hasArgument(each, floats::isPoison); });
    if (print != got.end())
      addLine(true, [&] { return "got poison, from " + placeOf(result, print->site); });
    return print != got.end();
  }

  void pairUp(ArrayRef<ExpectedPrint> permitted, ArrayRef<ExpectedPrint> got) {
    // Pairing goes by witnesses, and so cannot clear a result that is only close.
    auto isLoose = [](const ExpectedPrint &print) {
      return llvm::any_of(print.arguments, [](const ExpectedPrint::Argument &argument) {
        const floats::Range range = floats::rangeOf(argument.value);
        return argument.type.isFloat && floats::isBelow(range.low, range.high);
      });
    };
    if (permitted.size() == got.size() && llvm::any_of(got, isLoose))
      return;
    auto witnesses = llvm::map_to_vector<0>(got, witnessOf);
    UnpairedPrints unpaired = pairPrints(permitted, witnesses);
    for (auto pair : llvm::zip_longest(unpaired.missing, unpaired.extra))
      addLine(false, [&] {
        const auto &[missing, extra] = pair;
        return formatv("got {0}, permitted {1}{2}", extra ? describePrint(**extra) : "no print",
                       missing ? describePrint(**missing) : "no print",
                       missing ? ", from " + placeOf(source, (*missing)->site) : "")
            .str();
      });
  }

  void compareHostPrints() {
    size_t count = std::min(sure.values, result.values.size());
    for (size_t index = 0, element = 0; index < count; ++index) {
      const PrintedValue &before = source.values[index], &after = result.values[index];
      if (!printsAlike(before, after))
        return sumUp("printed value(s) differ");
      element = index && source.values[index - 1].site == before.site ? element + 1 : 0;
      SeenValue permitted = valueOf(source, before), got = valueOf(result, after);
      permitted.tally(found.comparisons);
      if (!permitted.permits(got))
        addLine(got.hasNoValue(), [&] {
          return formatv("printed value {0}: got {1}, permitted {2}, element {3} from {4}", index,
                         got.describeResult(), permitted.describePermitted(), element,
                         placeOf(source, before.site))
              .str();
        });
    }
    sumUp("printed value(s) differ");
    if (holds())
      compareAmounts();
  }

  void compareAmounts() {
    auto differ = [&](size_t got, size_t permitted) {
      return source.doubtfulFrom ? got < permitted : got != permitted;
    };
    std::string_view text = std::string_view(source.text).substr(0, sure.text);
    if (differ(result.values.size(), sure.values))
      found.message = formatv("the host prints {0} value(s), and should print {1}",
                              result.values.size(), sure.values);
    else if (differ(result.text.size(), sure.text) || !result.text.starts_with(text))
      found.message = "the host prints other text";
    if (!found.message.empty())
      found.kind = Kind::ChangedValue;
  }

  const Observations &source, &result;
  /// How much of the source happens in every legal execution.
  const Progress sure;
  Refinement found;
  uint64_t differences = 0;
};

Refinement judge(const Observations &source, const Behaviour &result) {
  const Observations &seen = *result.observations;
  if (result.outcome.status == Outcome::Status::Finished)
    return Comparison(source, seen).run();
  Kind kind = seen.fault;
  if (seen.outlivedRace)
    kind = Comparison(source, seen).run().kind > Kind::Unknown ? Kind::NewRace : Kind::Unknown;
  // The result may have taken another way through the source, on which that is at fault too.
  return {source.madeOpenChoice ? Kind::Unknown : kind, result.outcome.message};
}

} // namespace

Refinement compare(const Behaviour &source, const Behaviour &result) {
  if (source.outcome.status != Outcome::Status::Finished)
    return {Kind::Unknown, source.outcome.message};
  const Observations &seen = *source.observations;
  Refinement refinement = judge(seen, result);
  if (refinement.kind > Kind::Unknown && !seen.excuse.empty())
    return {Kind::Unknown, "the results differ, but " + seen.excuse + " in the source"};
  return refinement;
}

} // namespace vksmith::reference
