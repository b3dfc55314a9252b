// Runs host programs both in the reference and as LLVM's CPU code, which shares nothing with it.
#include "conformance/reference/test/Programs.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <fstream>
#include <random>

namespace vksmith::reference::test {
namespace {

/// Applies formulas to every pair from a table of operands, and prints a checksum for each row.
class Sweep {
public:
  /// `bitsType` is the integer type of the same width.
  Sweep(std::string type, std::string bitsType, const std::vector<uint64_t> &operands)
      : type(std::move(type)), bitsType(std::move(bitsType)), count(operands.size()) {
    std::vector<std::string> numbers;
    for (uint64_t operand : operands)
      numbers.push_back(std::to_string(static_cast<int64_t>(operand)));
    declarations = "memref.global constant @operands : memref<COUNTxi64> = dense<[" +
                   llvm::join(numbers, ", ") + "]>\n";
  }

  /// `formula` makes %r of %a and %b, whose type is spelt TYPE.
  void add(const std::string &formula, const std::string &resultType = "TYPE") {
    std::string name = "@f" + std::to_string(formulas++);
    calls += "vector.print str \"# " + formula + "\\n\" func.call " + name + "() : () -> ()\n";
    declarations += "func.func " + name + R"(() {
      %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %count = arith.constant COUNT : index
      %prime = arith.constant 1099511628211 : i64  %half = arith.constant 32 : i64
      %operands = memref.get_global @operands : memref<COUNTxi64>
      scf.for %i = %c0 to %count step %c1 {)" +
                    operand("%a", "%i") + R"(
        %row = scf.for %j = %c0 to %count step %c1 iter_args(%sum = %prime) -> i64 {)" +
                    operand("%b", "%j") + formula + "\n" +
                    asWord(resultType == "TYPE" ? type : resultType) + R"(
          %high = arith.shrui %sum, %half : i64  %mixed = arith.xori %sum, %high : i64
          %scaled = arith.muli %mixed, %prime : i64  %next = arith.addi %scaled, %word : i64
          scf.yield %next : i64
        }
        vector.print %row : i64
      }
      return
    })" + "\n";
  }

  void addEach(llvm::StringRef words, const std::string &formula,
               const std::string &resultType = "TYPE") {
    for (llvm::StringRef word : llvm::split(words, ' '))
      add(replaced(formula, "$", word.str()), resultType);
  }

  void check() const {
    expectSameOutput(replaced(replaced(host(calls, declarations), "TYPE", type), "COUNT",
                              std::to_string(count)));
  }

private:
  static std::string cast(const std::string &result, const std::string &op,
                          const std::string &value, const std::string &from,
                          const std::string &to) {
    if (from == "index" && to == from)
      return result + " = index.or " + value + ", " + value + "\n";
    if (from == to)
      return result + " = arith.bitcast " + value + " : " + from + " to " + to + "\n";
    bool hasIndex = from == "index" || to == "index";
    return result + " = arith." + (hasIndex ? "index_cast " : op + " ") + value + " : " + from +
           " to " + to + "\n";
  }

  std::string operand(const std::string &name, const std::string &index) const {
    return name + "_word = memref.load %operands[" + index + "] : memref<COUNTxi64>\n" +
           cast(name + "_bits", "trunci", name + "_word", "i64", bitsType) +
           cast(name, "bitcast", name + "_bits", bitsType, type);
  }

  /// All NaNs count as one.
  static std::string asWord(const std::string &from) {
    if (from[0] != 'f')
      return cast("%word", "extui", "%r", from, "i64");
    std::string bits = "i" + from.substr(1);
    return cast("%bits", "bitcast", "%r", from, bits) +
           cast("%wide", "extui", "%bits", bits, "i64") +
           "%nan = arith.cmpf uno, %r, %r : " + from +
           " %word = arith.select %nan, %prime, %wide : i64";
  }

  std::string type, bitsType, declarations, calls;
  size_t count;
  unsigned formulas = 0;
};

std::vector<uint64_t> integerOperands(unsigned width) {
  std::vector<uint64_t> operands;
  if (width <= 8) {
    llvm::append_range(operands, llvm::seq<uint64_t>(1 << width));
    return operands;
  }
  for (uint64_t near :
       {uint64_t(0), uint64_t(width), uint64_t(1) << (width / 2), uint64_t(1) << (width - 1)})
    for (int distance = -2; distance <= 2; ++distance)
      operands.push_back(near + distance);
  for (std::mt19937_64 random(width); operands.size() < 48;)
    operands.push_back(static_cast<int64_t>(random()) >> (operands.size() % 2 * operands.size()));
  return operands;
}

/// Makes %d of %b, so that dividing %a by it is defined.
std::string safeDivisor(unsigned width) {
  return "%zero = arith.constant 0 : TYPE %one = arith.constant 1 : TYPE %minus = arith.constant "
         "-1 : TYPE "
         "%least = arith.constant " +
         std::to_string(INT64_MIN >> (64 - width)) +
         " : TYPE "
         "%z = arith.cmpi eq, %b, %zero : TYPE %m = arith.cmpi eq, %b, %minus : TYPE %l = "
         "arith.cmpi eq, %a, %least : TYPE "
         "%o = arith.andi %m, %l : i1 %bad = arith.ori %z, %o : i1 %d = arith.select %bad, %one, "
         "%b : TYPE ";
}

void addIndexOps(Sweep &sweep, const std::string &shiftCount) {
  sweep.addEach("add sub mul mins minu maxs maxu and or xor", "%r = index.$ %a, %b");
  sweep.addEach("divs divu ceildivu rems remu", safeDivisor(64) + "%r = index.$ %a, %d");
  // MLIR's expansions of these overflow on the extreme dividends.
  sweep.addEach("ceildivs floordivs",
                safeDivisor(64) +
                    "%two = index.constant 2 %e = index.shrs %a, %two %r = index.$ %e, %d");
  sweep.addEach("shl shrs shru", shiftCount + "%r = index.$ %a, %s");
  sweep.addEach("eq ne slt sle sgt sge ult ule ugt uge", "%r = index.cmp $(%a, %b)", "i1");
  sweep.addEach("casts castu", "%n = index.$ %b : index to i16 %r = index.$ %n : i16 to index");
}

void addFixedWidthOps(Sweep &sweep, unsigned width) {
  sweep.addEach("absi ctlz cttz ctpop", "%r = math.$ %b : TYPE");
  sweep.add("%low, %r = arith.addui_extended %a, %b : TYPE, i1", "i1");
  sweep.addEach("mulsi_extended mului_extended",
                "%low, %high_ = arith.$ %a, %b : TYPE %r = arith.subi %high_, %low : TYPE");
  sweep.addEach("index_cast index_castui", "%r = arith.$ %b : TYPE to index", "index");
  if (width < 64)
    sweep.addEach("extsi extui", "%r = arith.$ %b : TYPE to i64", "i64");
  for (std::string to : {"f16", "f32", "f64"})
    sweep.addEach("sitofp uitofp", "%r = arith.$ %b : TYPE to " + to, to);
  if (width > 1) {
    sweep.add("%r = arith.trunci %b : TYPE to i5", "i5");
    sweep.add("%zero = arith.constant 0 : TYPE %z = arith.cmpi eq, %a, %zero : TYPE %d = "
              "arith.select %z, %b, %a : TYPE %r = math.ipowi %d, %b : TYPE");
  }
}

class IntegerOps : public testing::TestWithParam<std::string> {};

TEST_P(IntegerOps, AgreeWithLlvm) {
  bool isIndex = GetParam() == "index";
  unsigned width = isIndex ? 64 : std::stoi(GetParam().substr(1));
  Sweep sweep(GetParam(), GetParam(), integerOperands(width));
  std::string shiftCount = "%most = arith.constant " + std::to_string(width - 1) +
                           " : TYPE %s = arith.andi %b, %most : TYPE ";
  sweep.addEach("addi subi muli andi ori xori minsi minui maxsi maxui",
                "%r = arith.$ %a, %b : TYPE");
  sweep.addEach("shli shrsi shrui", shiftCount + "%r = arith.$ %a, %s : TYPE");
  sweep.addEach("eq ne slt sle sgt sge ult ule ugt uge", "%r = arith.cmpi $, %a, %b : TYPE", "i1");
  sweep.addEach(width > 1 ? "divsi divui ceildivsi ceildivui floordivsi remsi remui"
                          : "divui ceildivui remui",
                safeDivisor(width) + "%r = arith.$ %a, %d : TYPE");
  if (isIndex)
    addIndexOps(sweep, shiftCount);
  else
    addFixedWidthOps(sweep, width);
  sweep.check();
}

INSTANTIATE_TEST_SUITE_P(, IntegerOps, testing::Values("i1", "i8", "i16", "i32", "i64", "index"),
                         [](const auto &info) { return info.param; });

std::vector<uint64_t> floatOperands(const llvm::fltSemantics &format) {
  using llvm::APFloat;
  std::vector<APFloat> numbers = {APFloat::getInf(format), APFloat::getQNaN(format),
                                  APFloat::getLargest(format), APFloat::getSmallest(format),
                                  APFloat::getSmallestNormalized(format)};
  for (const char *text :
       {"0", "0.1", "0.5", "1", "1.5", "2.5", "3", "127.9", "1023.5", "65519", "8388607.5"})
    numbers.emplace_back(format, text);
  std::vector<uint64_t> operands;
  for (const APFloat &number : numbers)
    for (const APFloat &each : {number, -number})
      operands.push_back(each.bitcastToAPInt().getZExtValue());
  unsigned width = APFloat::getSizeInBits(format);
  for (std::mt19937_64 random(width); operands.size() < 64;)
    if (uint64_t bits = random() >> (64 - width);
        !APFloat(format, llvm::APInt(width, bits)).isNaN())
      operands.push_back(bits);
  return operands;
}

class FloatOps : public testing::TestWithParam<int> {};

TEST_P(FloatOps, AgreeWithLlvm) {
  int width = GetParam();
  Sweep sweep("f" + std::to_string(width), "i" + std::to_string(width),
              floatOperands(width == 16   ? llvm::APFloat::IEEEhalf()
                            : width == 32 ? llvm::APFloat::IEEEsingle()
                                          : llvm::APFloat::IEEEdouble()));
  sweep.addEach("arith.addf arith.subf arith.mulf arith.divf arith.remf arith.minimumf "
                "arith.maximumf math.copysign",
                "%r = $ %a, %b : TYPE");
  // Either zero is right, and adding +0 makes them one.
  sweep.addEach("minnumf maxnumf", "%zero = arith.constant 0.0 : TYPE %m = arith.$ %a, %b : TYPE "
                                   "%r = arith.addf %m, %zero : TYPE");
  sweep.addEach(
      "arith.negf math.absf math.ceil math.floor math.round math.roundeven math.trunc math.sqrt",
      "%r = $ %b : TYPE");
  sweep.addEach("isnan isfinite", "%r = math.$ %b : TYPE", "i1");
  sweep.addEach("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
                "%r = arith.cmpf $, %a, %b : TYPE", "i1");
  sweep.add("%c = arith.negf %a : TYPE %r = math.fma %a, %b, %c : TYPE");
  for (int other : {16, 32, 64})
    if (std::string to = "f" + std::to_string(other); other != width)
      sweep.addEach(other < width ? "truncf" : "extf", "%r = arith.$ %b : TYPE to " + to, to);
  std::string fitting = "%limit = arith.constant 3.0e4 : TYPE %size = math.absf %b : TYPE %fits = "
                        "arith.cmpf olt, %size, %limit : TYPE ";
  sweep.add(fitting +
                "%x = arith.select %fits, %b, %limit : TYPE %r = arith.fptosi %x : TYPE to i16",
            "i16");
  sweep.add(fitting +
                "%x = arith.select %fits, %size, %limit : TYPE %r = arith.fptoui %x : TYPE to i64",
            "i64");
  sweep.check();
}

INSTANTIATE_TEST_SUITE_P(, FloatOps, testing::Values(16, 32, 64),
                         testing::PrintToStringParamName());

class Programs : public testing::TestWithParam<std::string> {};

TEST_P(Programs, AgreeWithLlvm) {
  std::ifstream file(VKSMITH_SOURCE_DIR "/conformance/reference/test/" + GetParam() + ".mlir");
  expectSameOutput({std::istreambuf_iterator<char>(file), {}});
}

INSTANTIATE_TEST_SUITE_P(, Programs,
                         testing::Values("vectors", "memrefs", "scalars", "control", "transformed"),
                         [](const auto &info) { return info.param; });

} // namespace
} // namespace vksmith::reference::test
