#include "fuzz/generator/Dense.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kBlocks = 4, kThreadsPerBlock = 64, kThreads = kBlocks * kThreadsPerBlock;
/// Three values, and a divisor that is neither 0 nor -1.
constexpr int64_t kInputs = 4;
/// Each is a sum of its own chains, so that a reduction can drop most of them at once.
constexpr int64_t kOutputs = 4;

/// The types take turns, and each goes through its own pairs.
constexpr ElementType kTurns[] = {I32, I32, F32, I32, I16, I32, I64, I32, I8, I32, I32, F64};

bool isAtHand(ElementType element, const Options &options) {
  return (element == I32 || element == F32 || options.profile.types.has(element)) &&
         !isEmulated(element, options.target);
}

Numbers drawInputs(Chains &chains) {
  Dice &dice = chains.dice;
  ElementType element = chains.element;
  Numbers numbers;
  while (std::ssize(numbers) < kThreads * kInputs) {
    size_t column = numbers.size() % kInputs;
    Number number = plainNumber(dice, element);
    if (column != 0 && dice.chance(12))
      number = numbers.back();
    else if (!isFloat(element) && dice.chance(25))
      number = wrap(static_cast<uint64_t>(chains.drawConstant()) + dice.between(-1, 1), element);
    numbers.push_back(
        column + 1 == kInputs && (number == 0 || number == -1) && !isFloat(element) ? 3 : number);
  }
  return numbers;
}

std::string programAround(Chains &chains) {
  ElementType element = chains.element;
  std::string in = fill("memref<$0x$1x$2>", {kThreads, kInputs, element});
  std::string out = fill("memref<$0x$1x$2>", {kThreads, kOutputs, element});
  std::string head = "%thread = gpu.thread_id x\n%block = gpu.block_id x\n";
  for (int64_t number : {int64_t{0}, int64_t{1}, int64_t{2}, int64_t{3}, kThreadsPerBlock})
    head += fill("%c$0 = arith.constant $0 : index\n", {number});
  head +=
      fill("%first = arith.muli %block, %c$0 : index\n%row = arith.addi %first, %thread : index\n",
           {kThreadsPerBlock});
  for (auto [column, name] : llvm::enumerate(std::array{"a", "b", "c", "divisor"}))
    head += fill("%$0 = memref.load %in[%row, %c$1] : !in\n", {name, column});
  return fill("!in = $0\n!out = $1\nmodule attributes {gpu.container_module} {\n"
              "gpu.module @module1 {\ngpu.func @kernel(%in: !in, %out: !out) kernel {\n"
              "$2$3$4gpu.return\n}\n}\n",
              {in, out, head, chains.constants, chains.body}) +
         fill("func.func @main() {\n%n1 = arith.constant 1 : index\n"
              "%blocks = arith.constant $0 : index\n%threads = arith.constant $1 : index\n"
              "%in = memref.get_global @in : !in\n%out = memref.get_global @out : !out\n"
              "gpu.launch_func @module1::@kernel blocks in (%blocks, %n1, %n1) "
              "threads in (%threads, %n1, %n1) args(%in : !in, %out : !out)\n"
              "%all = memref.cast %out : !out to memref<*x$2>\n"
              "call @printMemref$3(%all) : (memref<*x$2>) -> ()\nreturn\n}\n"
              "func.func private @printMemref$3(memref<*x$2>)\n"
              "memref.global \"private\" @in : !in = $4\n"
              "memref.global \"private\" @out : !out = dense<$5>\n}\n",
              {kBlocks, kThreadsPerBlock, element, llvm::StringRef(nameOf(element)).upper(),
               bufferLiteral(drawInputs(chains), {kThreads, kInputs}, element),
               literal(0, element)});
}

} // namespace

std::string Chains::emit(std::string_view pattern, Pieces pieces) {
  std::string name = fill("%v$0", {valueCount++});
  body += name + " = " + fill(pattern, pieces, nameOf(element)) + "\n";
  return name;
}

std::string Chains::constant(Number number) {
  lastConstant = number;
  auto [entry, isNew] = constantNames.try_emplace(number, fill("%k$0", {constantNames.size()}));
  if (isNew)
    constants +=
        fill("$0 = arith.constant $1 : $2\n", {entry->second, literal(number, element), element});
  return entry->second;
}

Number Chains::drawConstant() {
  if (isFloat(element))
    return fromDouble(dice.pick({1.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5, 0.25, 3.0, 4.0, 1.5, 8.0}));
  int64_t width = widthOf(element);
  if (lastConstant && dice.chance(30)) {
    uint64_t last = *lastConstant, power = uint64_t{1} << (last & (width - 1));
    return wrap(
        dice.pick({last, last, -last, ~last, last - 1, width - last, power, power - 1, -power}),
        element);
  }
  uint64_t power = uint64_t{1} << dice.below(width);
  switch (dice.below(10)) {
  case 0:
    return wrap(dice.pick({power, power, power - 1, -power, power + 1}), element);
  case 1:
    return wrap(dice.pick<Number>({0xff, 0xffff, 0xff00, 0xff, 0x100, 0x80, 0x7f, 0xff'ffff}),
                element);
  case 2:
    return dice.pick<Number>({minimumOf(element), maximumOf(element), width - 1, width, 16, 24});
  case 3:
    return anyInteger(dice, element);
  case 4:
  case 5:
    return dice.pick({0, 1, 1, -1, -1});
  default:
    return dice.pick({2, 2, 3, 3, 4, 4, 5, 6, 7, 7, 8, 8, 9, 10, 15, 16, -2});
  }
}

std::string Chains::operand() {
  return dice.chance(70) ? constant(drawConstant()) : dice.chance(40) ? first : input();
}

std::string Chains::beginChain() {
  lastConstant.reset();
  return first = input();
}

std::optional<ElementType> Chains::pickType(unsigned leastWidth, unsigned mostWidth) {
  std::vector<ElementType> types =
      elementsOf(withWidth(kWords.without({Index}), leastWidth, mostWidth));
  std::erase_if(types, [&](ElementType type) { return !isAtHand(type, options); });
  return types.empty() ? std::nullopt : std::optional(dice.pick(types));
}

bool Chains::permits(std::string_view op, ElementType type) const {
  return options.profile.ops.has(op, type) && !options.avoided.contains(std::string(op)) &&
         !options.avoided.contains(fill("$0 $1", {op, type}));
}

std::string generateDense(Dice &dice, const Options &options, uint64_t seed, uint64_t ordinal) {
  // A sum of floats has bits for only so many.
  constexpr uint64_t kChainsPerSize = 6, kMostFloatChains = 400;
  uint64_t turn = ordinal % std::size(kTurns);
  ElementType element = isAtHand(kTurns[turn], options) ? kTurns[turn] : I32;
  Chains chains(dice, options, element);
  std::vector<const Link *> links;
  for (const Link &link : isFloat(element) ? floatLinks() : integerLinks())
    if (llvm::all_of(llvm::split(link.ops, ' '),
                     [&](llvm::StringRef op) { return chains.permits(op, element); }))
      links.push_back(&link);
  if (links.empty())
    return "";

  uint64_t count = std::max<uint64_t>(kChainsPerSize * options.size / kOutputs, 1) * kOutputs;
  if (isFloat(element))
    count = std::min(count, kMostFloatChains);
  uint64_t earlier = ordinal / std::size(kTurns) * llvm::count(kTurns, kTurns[turn]) +
                     std::count(kTurns, kTurns + turn, kTurns[turn]);
  Choices ofCampaign(seed, ~uint64_t{0});
  std::vector<int64_t> pairs = Dice(ofCampaign).permutation(std::ssize(links) * std::ssize(links));
  uint64_t next = earlier * count;
  for (int64_t output = 0; output < kOutputs; ++output) {
    std::string sum;
    for (uint64_t chain = 0; chain < count / kOutputs; ++chain) {
      int64_t pair = pairs[next++ % pairs.size()];
      std::string value = links[pair / links.size()]->write(chains, chains.beginChain());
      value = links[pair % links.size()]->write(chains, value);
      if (!isFloat(element) && dice.chance(20))
        value = dice.pick(links)->write(chains, value);
      // Two ops in turn, so that no driver spends its time on ordering one long sum.
      const char *joins = isFloat(element) ? (chain % 2 == 0 ? "addf" : "subf")
                                           : (chain % 2 == 0 ? "addi" : "xori");
      sum = sum.empty() ? value : chains.emit("arith.$0 $1, $2 : #r", {joins, sum, value});
    }
    chains.body += fill("memref.store $0, %out[%row, %c$1] : !out\n", {sum, output});
  }
  return indented(programAround(chains));
}

} // namespace vksmith::generator
