#include "fuzz/campaign/ProfileFile.h"

#include "conformance/profile/Blank.h"
#include "fuzz/generator/OpTable.h"
#include "support/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::campaign {
namespace {

using llvm::Error;
using llvm::StringRef;
using Words = llvm::ArrayRef<StringRef>;
using Shapes = std::vector<std::vector<int64_t>>;

constexpr llvm::StringLiteral kFormat = "1";
constexpr llvm::StringLiteral kIndispensable[] = {"arith.constant", "arith.addi",   "arith.muli",
                                                  "gpu.thread_id",  "gpu.block_id", "memref.load",
                                                  "memref.store"};

Error refuse(const llvm::Twine &why) { return llvm::createStringError(why); }

template <typename Enum, size_t Count>
std::string wordsOf(EnumSet<Enum, Count> set) {
  std::string text;
  set.forEach([&](Enum member) { text.append(" ").append(nameOf(member)); });
  return text;
}

std::string wordsOf(const NameSet &names) {
  return (names.empty() ? "" : " ") + llvm::join(names, " ");
}

std::string wordOf(const std::vector<int64_t> &shape) {
  return shape.empty()
             ? "0d"
             : llvm::join(llvm::map_range(shape, [](int64_t size) { return std::to_string(size); }),
                          "x");
}

std::string linesFor(const char *keyword, const OpTypes &ops) {
  std::string text;
  for (const auto &[op, types] : ops.listed)
    if (!types.empty())
      text += keyword + (" " + op) + wordsOf(types) + "\n";
  return text;
}

template <typename Enum, size_t Count>
Error read(Words words, const char *what, EnumSet<Enum, Count> &set) {
  using Set = EnumSet<Enum, Count>;
  set = {};
  for (StringRef word : words) {
    Set named = Set::where([&](Enum member) { return word == StringRef(nameOf(member)); });
    if (named.empty())
      return refuse("'" + word + "' is no " + what);
    set = set | named;
  }
  return Error::success();
}

Error read(Words words, const NameSet &all, NameSet &kinds) {
  kinds.clear();
  for (StringRef word : words) {
    if (!all.contains(word.str()))
      return refuse("'" + word + "' is not one of" + wordsOf(all));
    kinds.emplace(word);
  }
  return Error::success();
}

Error read(Words words, Shapes &shapes) {
  const Shapes known = Mix().vectorShapes;
  shapes.clear();
  for (StringRef word : words) {
    auto found = llvm::find_if(known, [&](const auto &shape) { return wordOf(shape) == word; });
    if (found == known.end())
      return refuse("'" + word + "' is not one of " +
                    llvm::join(llvm::map_range(known, wordOf), " "));
    shapes.push_back(*found);
  }
  return Error::success();
}

Error read(Words words, OpTypes &ops) {
  if (words.empty() || !generator::isInOpTable(words.front()))
    return refuse("it must go on with an op that the generator writes");
  return read(words.drop_front(), "element type", ops.listed[words.front().str()]);
}

template <typename Number>
Error read(Words words, StringRef prefix, Number most, Number &number) {
  StringRef word = words.size() == 1 ? words.front() : "";
  if (!word.consume_front(prefix) || word.getAsInteger(10, number) ||
      std::clamp<Number>(number, 0, most) != number)
    return refuse("it takes one number from " + prefix + "0 to " + prefix + llvm::Twine(most));
  return Error::success();
}

Error readLine(StringRef keyword, Words words, Profile &profile) {
  Rejections &rejections = profile.rejections;
  if (keyword == "spirv")
    return read(words, "1.", fullProfile().maxSpirvMinor, profile.maxSpirvMinor);
  if (keyword == "features")
    return read(words, "feature", profile.features);
  if (keyword == "types")
    return read(words, "element type", profile.types);
  if (keyword == "vectors")
    return read(words, profile.mix.vectorShapes);
  if (keyword == "constructs")
    return read(words, "construct", profile.constructs);
  if (keyword == "reductions")
    return read(words, fullProfile().reductionKinds, profile.reductionKinds);
  if (keyword == "atomics")
    return read(words, fullProfile().atomicKinds, profile.atomicKinds);
  if (keyword == "op")
    return read(words, profile.ops);
  if (keyword == "avoid-percent")
    return read(words, "", 100, rejections.avoidPercent);
  if (keyword == "avoid-constructs")
    return read(words, "construct", rejections.constructs);
  if (keyword == "avoid")
    return read(words, rejections.ops);
  if (keyword == "avoid-emulated")
    return read(words, rejections.opsWithoutArithmetic);
  return refuse("a line cannot start with '" + keyword + "'");
}

} // namespace

bool isIndispensable(StringRef op) { return llvm::is_contained(kIndispensable, op); }

std::string printProfile(const Profile &profile) {
  const Rejections &rejections = profile.rejections;
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "# What generated cases may hold. Edit it, and give it to --profile.\n"
      << "format " << kFormat << "\nspirv 1." << profile.maxSpirvMinor << "\nfeatures"
      << wordsOf(profile.features) << "\ntypes" << wordsOf(profile.types) << "\nvectors "
      << llvm::join(llvm::map_range(profile.mix.vectorShapes, wordOf), " ") << "\nconstructs"
      << wordsOf(profile.constructs) << "\nreductions" << wordsOf(profile.reductionKinds)
      << "\natomics" << wordsOf(profile.atomicKinds) << "\n\n"
      << linesFor("op", profile.ops)
      << "\n# The compiler refused these. So many cases in a hundred stay clear of them.\n"
      << "avoid-percent " << rejections.avoidPercent << "\navoid-constructs"
      << wordsOf(rejections.constructs) << "\n"
      << linesFor("avoid", rejections.ops)
      << linesFor("avoid-emulated", rejections.opsWithoutArithmetic);
  return text;
}

llvm::Expected<Profile> parseProfile(StringRef text, StringRef name) {
  Profile profile = blankProfile();
  bool hasFormat = false;
  for (auto [index, given] : llvm::enumerate(linesOf(text))) {
    std::string line = withoutComment(given).lower();
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(line, words);
    if (words.empty())
      continue;
    if (!std::exchange(hasFormat, true)) {
      if (Words(words) != Words{"format", kFormat})
        return errorAt(name, index + 1, "a profile for this version starts with 'format 1'");
    } else if (Error error = readLine(words.front(), Words(words).drop_front(), profile)) {
      return errorAt(name, index + 1, llvm::toString(std::move(error)));
    }
  }
  for (StringRef op : kIndispensable)
    if (profile.ops.of(op).empty())
      return refuse(name + ": no case can do without " + op + ", which has no 'op' line");
  return profile;
}

} // namespace vksmith::campaign
