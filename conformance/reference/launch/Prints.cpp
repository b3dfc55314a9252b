#include "conformance/reference/launch/Prints.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace vksmith::reference {
namespace {

bool isPinned(const ExpectedPrint::Argument &argument) {
  return argument.value.kind == floats::Value::Kind::Bits;
}

bool permits(const ExpectedPrint &expected, const Print &got) {
  auto fits = [](const ExpectedPrint::Argument &argument, const Print::Argument &printed) {
    if (argument.type.isFloat != printed.isFloat)
      return false;
    if (argument.type.isFloat)
      return floats::permits(argument.value, printed.bits);
    return !isPinned(argument) || argument.value.bits == printed.bits;
  };
  return *expected.format == got.format && llvm::equal(expected.arguments, got.arguments, fits);
}

using Key = std::pair<std::string_view, std::vector<std::pair<bool, uint64_t>>>;

Key keyOf(std::string_view format, const Print &print) {
  Key key{format, {}};
  for (const Print::Argument &argument : print.arguments)
    key.second.emplace_back(argument.isFloat, argument.bits);
  return key;
}

/// A maximum bipartite matching, by breadth-first augmenting paths.
class Matching {
public:
  Matching(llvm::ArrayRef<const ExpectedPrint *> expected, llvm::ArrayRef<const Print *> got)
      : expected(expected), got(got), ownerOf(got.size(), kNone),
        partnerOf(expected.size(), kNone) {}

  void solve(UnpairedPrints &unpaired) {
    for (size_t index = 0; index < expected.size(); ++index)
      if (!augment(index))
        unpaired.missing.push_back(expected[index]);
    for (size_t index = 0; index < got.size(); ++index)
      if (ownerOf[index] == kNone)
        unpaired.extra.push_back(got[index]);
  }

private:
  static constexpr size_t kNone = SIZE_MAX;

  bool augment(size_t start) {
    llvm::DenseMap<size_t, size_t> reachedFrom;
    std::vector<size_t> queue = {start};
    for (size_t next = 0; next < queue.size(); ++next) {
      // Devices mostly keep the order, so the search starts at the same position.
      for (size_t step = 0; step < got.size(); ++step) {
        size_t candidate = (queue[next] + step) % got.size();
        if (reachedFrom.contains(candidate) || !permits(*expected[queue[next]], *got[candidate]))
          continue;
        reachedFrom[candidate] = queue[next];
        if (ownerOf[candidate] != kNone) {
          queue.push_back(ownerOf[candidate]);
          continue;
        }
        while (candidate != kNone) {
          size_t owner = ownerOf[candidate] = reachedFrom[candidate];
          candidate = std::exchange(partnerOf[owner], candidate);
        }
        return true;
      }
    }
    return false;
  }

  llvm::ArrayRef<const ExpectedPrint *> expected;
  llvm::ArrayRef<const Print *> got;
  std::vector<size_t> ownerOf, partnerOf;
};

std::string describeCall(llvm::StringRef format, llvm::ArrayRef<std::string> arguments) {
  std::string text;
  llvm::raw_string_ostream out(text);
  (out << '"').write_escaped(format) << '"';
  for (const std::string &argument : arguments)
    out << ", " << argument;
  return text;
}

} // namespace

Print witnessOf(const ExpectedPrint &expected) {
  Print print{*expected.format, {}};
  for (const auto &[type, value] : expected.arguments)
    print.arguments.push_back({type.isFloat, type.width, value.bits});
  return print;
}

std::string describePrint(const Print &print) {
  std::vector<std::string> arguments;
  for (const Print::Argument &argument : print.arguments)
    arguments.push_back(argument.isFloat
                            ? floats::describeBits(printedFormat(argument.width), argument.bits)
                            : std::to_string(argument.bits));
  return describeCall(print.format, arguments);
}

std::string describePrint(const ExpectedPrint &expected) {
  std::vector<std::string> arguments;
  for (const ExpectedPrint::Argument &argument : expected.arguments)
    arguments.push_back(argument.type.isFloat || !isPinned(argument)
                            ? floats::describePermitted(argument.value)
                            : std::to_string(argument.value.bits));
  return describeCall(*expected.format, arguments);
}

UnpairedPrints pairPrints(llvm::ArrayRef<ExpectedPrint> expected, llvm::ArrayRef<Print> got) {
  // A print with one possible outcome can take any equal one, so only the rest need a search.
  std::map<Key, std::vector<const ExpectedPrint *>> pinned;
  std::vector<const ExpectedPrint *> loose;
  for (const ExpectedPrint &print : expected)
    (llvm::all_of(print.arguments, isPinned) ? pinned[keyOf(*print.format, witnessOf(print))]
                                             : loose)
        .push_back(&print);
  std::vector<const Print *> rest;
  for (const Print &print : got) {
    auto found = pinned.find(keyOf(print.format, print));
    if (found == pinned.end() || found->second.empty())
      rest.push_back(&print);
    else
      found->second.pop_back();
  }
  UnpairedPrints unpaired;
  for (const auto &[key, left] : pinned)
    llvm::append_range(unpaired.missing, left);
  Matching(loose, rest).solve(unpaired);
  return unpaired;
}

bool reconcilePrints(llvm::ArrayRef<ExpectedPrint> prints, llvm::ArrayRef<ExpectedPrint> other) {
  auto covers = [](llvm::ArrayRef<ExpectedPrint> ranges, llvm::ArrayRef<ExpectedPrint> witnesses) {
    auto witnessed = llvm::map_to_vector<0>(witnesses, witnessOf);
    return pairPrints(ranges, witnessed).missing.empty();
  };
  return prints.size() == other.size() && covers(prints, other) && covers(other, prints);
}

} // namespace vksmith::reference
