#include "fuzz/generator/ml/MlCase.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace vksmith::generator {
namespace {

constexpr int64_t kBlocks = 2, kColumns = 3;

struct Statement {
  void (*write)(MlCase &);
  /// The profile must have it.
  const char *op;
};
constexpr Statement kStatements[] = {{writeOddIntegers, "arith.trunci"},
                                     {writeOddIntegers, "arith.trunci"},
                                     {writeSmallFloats, "arith.trunci"},
                                     {writeSmallFloats, "arith.trunci"},
                                     {writeSmallFloats, "arith.trunci"},
                                     {writePackedVector, "vector.bitcast"},
                                     {writeScan, "vector.scan"},
                                     {writeMaskedOuterProduct, "vector.mask"},
                                     {writeMemRefOfVectors, "vector.type_cast"},
                                     {writeWarp, "gpu.warp_execute_on_lane_0"},
                                     {writeMatrices, "gpu.subgroup_mma_compute"}};

/// A few significant bits, and now and then one more far below them.
Number drawReal(Dice &dice) {
  int bits = dice.between(1, 10);
  double significand = 1 + std::ldexp(dice.below(1 << bits), -bits);
  if (dice.chance(25))
    significand += dice.pick({0x1p-23, -0x1p-23});
  int exponent = dice.chance(75) ? dice.between(-4, 4) : dice.between(-20, 18);
  return fromDouble(
      dice.chance(4) ? 0 : std::ldexp(dice.chance(50) ? significand : -significand, exponent));
}

} // namespace

MlCase::MlCase(Dice &dice, const Options &options)
    : dice(dice), options(options), config(dice, options),
      blockSize(std::max<int64_t>(options.target.subgroupSize, 16)), threads(kBlocks * blockSize) {}

std::string MlCase::emit(std::string_view pattern, Pieces pieces) {
  std::string name = newName();
  body += name + " = " + fill(pattern, pieces) + "\n";
  return name;
}

std::string MlCase::load(const char *buffer, const char *type) {
  return emit("memref.load $0[%row, $1] : $2", {buffer, index(dice.below(kColumns)), type});
}

void MlCase::output(const std::string &value, ElementType type) {
  line(isFloat(type) ? "memref.store $0, %realResults[%row, $1] : !realResults"
                     : "memref.store $0, %wordResults[%row, $1] : !wordResults",
       {value, index(isFloat(type) ? realCount++ : wordCount++)});
}

std::string MlCase::buffer(const std::string &type, const std::string &contents) {
  return buffers.emplace_back(Buffer{fill("%buffer$0", {buffers.size()}), type, contents}).name;
}

void MlCase::addStatement() {
  constexpr size_t kMostOfOneStatement = 3, kMostBuffers = 12;
  const Statement &statement = dice.pick(kStatements);
  if (!permits(statement.op) ||
      buffers.size() + kMostOfOneStatement > std::min<size_t>(options.maxBuffers, kMostBuffers))
    return;
  size_t length = body.size(), bufferCount = buffers.size();
  statement.write(*this);
  auto isUsed = [&](llvm::StringRef entry) {
    llvm::StringRef op = entry.split(' ').first;
    return op.contains('.') && body.find(op.str() + " ", length) != std::string::npos;
  };
  if (llvm::any_of(options.avoided, isUsed)) {
    body.resize(length);
    buffers.resize(bufferCount);
  }
}

std::string MlCase::hostCode() const {
  std::string text =
      fill("func.func @main() {\n%n1 = arith.constant 1 : index\n"
           "%blocks = arith.constant $0 : index\n%threads = arith.constant $1 : index\n",
           {kBlocks, blockSize});
  std::string globals;
  std::vector<std::string> arguments;
  for (const auto &[name, type, contents] : buffers) {
    text += fill("$0 = memref.get_global @$1 : $2\n", {name, name.substr(1), type});
    globals += fill("memref.global \"private\" @$0 : $1 = $2\n", {name.substr(1), type, contents});
    arguments.push_back(fill("$0 : $1", {name, type}));
  }
  return text +
         fill("gpu.launch_func @module1::@kernel blocks in (%blocks, %n1, %n1) threads in "
              "(%threads, %n1, %n1) args($0)\n"
              "%allWords = memref.cast %wordResults : !wordResults to memref<*xi32>\n"
              "call @printMemrefI32(%allWords) : (memref<*xi32>) -> ()\n"
              "%allReals = memref.cast %realResults : !realResults to memref<*xf32>\n"
              "call @printMemrefF32(%allReals) : (memref<*xf32>) -> ()\nreturn\n}\n"
              "func.func private @printMemrefI32(memref<*xi32>)\n"
              "func.func private @printMemrefF32(memref<*xf32>)\n",
              {arguments}) +
         globals;
}

std::string MlCase::write() {
  constexpr unsigned kSizeOfStatement = 25;
  Numbers words, reals;
  while (std::ssize(words) < threads * kColumns) {
    words.push_back(dice.chance(70) ? wrap(dice.bits(32), I32) : anyInteger(dice, I32));
    reals.push_back(drawReal(dice));
  }
  buffers = {{"%words", "!words", bufferLiteral(words, {threads, kColumns}, I32)},
             {"%reals", "!reals", bufferLiteral(reals, {threads, kColumns}, F32)},
             {"%wordResults", "!wordResults", "dense<0>"},
             {"%realResults", "!realResults", "dense<0.0>"}};
  for (int count = dice.between(1, 1 + options.size / kSizeOfStatement); count > 0; --count)
    addStatement();
  if (body.empty())
    return "";
  std::vector<std::string> parameters;
  for (const Buffer &each : buffers)
    parameters.push_back(each.name + ": " + each.type);
  return indented(
      fill("!words = memref<$0x$1xi32>\n!reals = memref<$0x$1xf32>\n!wordResults = "
           "memref<$0x$2xi32>\n"
           "!realResults = memref<$0x$3xf32>\n",
           {threads, kColumns, std::max(wordCount, 1), std::max(realCount, 1)}) +
      fill("module attributes {gpu.container_module$4} {\ngpu.module @module1 {\n"
           "gpu.func @kernel($0) kernel attributes {spirv.entry_point_abi = "
           "#spirv.entry_point_abi<workgroup_size = [$1, 1, 1]>} {\n"
           "%thread = gpu.thread_id x\n%block = gpu.block_id x\n"
           "%size = arith.constant $1 : index\n%first = arith.muli %block, %size : index\n"
           "%row = arith.addi %first, %thread : index\n$2gpu.return\n}\n}\n$3}\n",
           {parameters, blockSize, body, hostCode(), config.moduleAttributes()}));
}

} // namespace vksmith::generator
