// Statements on integers of odd widths, and on the small floats.
#include "fuzz/generator/ml/MlCase.h"

namespace vksmith::generator {
namespace {

std::string integerType(unsigned width) { return fill("i$0", {width}); }

std::string resize(MlCase &kernel, const std::string &value, unsigned from, unsigned to) {
  if (from == to)
    return value;
  const char *op = to < from ? "trunci" : kernel.dice.pick({"extsi", "extui"});
  return kernel.emit("arith.$0 $1 : i$2 to i$3", {op, value, from, to});
}

std::string integerOf(MlCase &kernel, unsigned width) {
  std::string value = resize(kernel, kernel.word(), 32, width);
  return width > 32 ? kernel.emit("arith.muli $0, $0 : i$1", {value, width}) : value;
}

/// Now and then by way of a buffer, or of private memory.
std::string throughMemory(MlCase &kernel, const std::string &value, const std::string &type,
                          const char *initial) {
  Dice &dice = kernel.dice;
  if (!dice.chance(30) || !kernel.permits("memref.alloca"))
    return value;
  std::string memref = fill("memref<$0x$1>", {kernel.threads, type});
  std::string place = dice.chance(70) ? kernel.buffer(memref, fill("dense<$0>", {initial}))
                                      : kernel.emit("memref.alloca() : $0", {memref});
  kernel.line("memref.store $0, $1[%row] : $2", {value, place, memref});
  return kernel.emit("memref.load $0[%row] : $1", {place, memref});
}

std::string stepInteger(MlCase &kernel, const std::string &a, unsigned width) {
  Dice &dice = kernel.dice;
  std::string type = integerType(width);
  auto constant = [&](int64_t number) {
    return kernel.emit("arith.constant $0 : $1", {number, type});
  };
  auto binary = [&](const char *op, const std::string &x, const std::string &y) {
    return kernel.emit("arith.$0 $1, $2 : $3", {op, x, y, type});
  };
  if (dice.chance(15))
    return kernel.emit("math.$0 $1 : $2", {dice.pick({"absi", "ctlz", "cttz", "ctpop"}), a, type});
  std::string b = dice.chance(25) ? constant(llvm::SignExtend64(dice.bits(63), width))
                                  : integerOf(kernel, width);
  switch (dice.below(7)) {
  case 0: {
    std::string amount = binary("remui", b, constant(width));
    return binary(dice.pick({"shli", "shrsi", "shrui"}), a, amount);
  }
  case 1: {
    std::string one = constant(1), odd = binary("ori", b, one);
    std::string overflows = kernel.emit("arith.cmpi eq, $0, $1 : $2", {odd, constant(-1), type});
    std::string divisor = kernel.emit("arith.select $0, $1, $2 : $3", {overflows, one, odd, type});
    return binary(
        dice.pick({"divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"}), a,
        divisor);
  }
  case 2: {
    std::string holds = kernel.emit(
        "arith.cmpi $0, $1, $2 : $3",
        {dice.pick({"eq", "ne", "slt", "sle", "sgt", "ult", "ule", "uge"}), a, b, type});
    return kernel.emit("arith.select $0, $1, $2 : $3", {holds, a, b, type});
  }
  case 3: {
    std::string both = kernel.newName();
    kernel.line("$0:2 = arith.$1 $2, $3 : $4",
                {both, dice.pick({"mulsi_extended", "mului_extended"}), a, b, type});
    return both + "#1";
  }
  default:
    return binary(dice.pick({"addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi",
                             "minui", "maxui"}),
                  a, b);
  }
}

const ElementInfo &drawSmallFloat(Dice &dice) {
  return dice.chance(30) ? infoOf(ElementType::BF16)
                         : kSmallFloatTable[dice.below(kSmallFloatTable.size())];
}

std::string smallFloatOf(MlCase &kernel, const ElementInfo &type) {
  Dice &dice = kernel.dice;
  bool isScale = type.type == ElementType::F8E8M0FNU;
  if (dice.chance(40)) {
    std::string bits = integerOf(kernel, type.width);
    return kernel.emit("arith.bitcast $0 : i$1 to $2", {bits, type.width, type.name});
  }
  if (dice.chance(20) && !isScale) {
    unsigned width = dice.pick({4, 8, 12, 32});
    std::string integer = integerOf(kernel, width);
    return kernel.emit("arith.$0 $1 : i$2 to $3",
                       {dice.pick({"sitofp", "uitofp"}), integer, width, type.name});
  }
  std::string wide = kernel.real();
  if (isScale)
    wide = kernel.emit("math.absf $0 : f32", {wide});
  return kernel.emit("arith.truncf $0$1 : f32 to $2",
                     {wide,
                      dice.pick({"", "", "", " toward_zero", " upward", " downward",
                                 " to_nearest_even", " to_nearest_away"}),
                      type.name});
}

/// From 2^-8 to 2^7.
std::string scaleOf(MlCase &kernel) {
  std::string bits = resize(kernel, integerOf(kernel, 4), 4, 8);
  std::string biased =
      kernel.emit("arith.addi $0, $1 : i8", {bits, kernel.emit("arith.constant 127 : i8")});
  return kernel.emit("arith.bitcast $0 : i8 to f8E8M0FNU", {biased});
}

} // namespace

void writeOddIntegers(MlCase &kernel) {
  Dice &dice = kernel.dice;
  unsigned width = dice.pick({2, 4, 4, 0, 0});
  while (width == 0 || integerOfWidth(width))
    width = dice.between(2, kernel.config.available.has(I64) ? 63 : 31);
  std::string value = integerOf(kernel, width);
  for (int count = dice.between(1, 4); count > 0; --count)
    value = stepInteger(kernel, value, width);
  value = throughMemory(kernel, value, integerType(width), "0");
  kernel.output(resize(kernel, value, width, 32), I32);
  if (width > 32) {
    std::string shift = kernel.emit("arith.constant 32 : i$0", {width});
    kernel.output(
        resize(kernel, kernel.emit("arith.shrsi $0, $1 : i$2", {value, shift, width}), width, 32),
        I32);
  }
}

void writeSmallFloats(MlCase &kernel) {
  Dice &dice = kernel.dice;
  const ElementInfo &type = drawSmallFloat(dice);
  bool isScale = type.type == ElementType::F8E8M0FNU,
       scales = !isScale && kernel.permits("arith.scaling_extf");
  std::string value;
  if (scales && dice.chance(20))
    value = kernel.emit("arith.scaling_truncf $0, $1 : f32, f8E8M0FNU to $2",
                        {kernel.real(), scaleOf(kernel), type.name});
  else
    value = smallFloatOf(kernel, type);
  for (int count = isScale ? 0 : dice.below(3); count > 0; --count) {
    if (dice.chance(25)) {
      value = kernel.emit("$0 $1 : $2",
                          {dice.pick({"arith.negf", "math.absf", "math.floor", "math.roundeven"}),
                           value, type.name});
      continue;
    }
    std::string other = smallFloatOf(kernel, type);
    value = kernel.emit("arith.$0 $1, $2 : $3",
                        {dice.pick({"addf", "subf", "mulf", "mulf", "divf", "maximumf", "minnumf"}),
                         value, other, type.name});
  }
  value = throughMemory(kernel, value, std::string(type.name), "1.0");
  if (dice.chance(20)) {
    std::string other = smallFloatOf(kernel, type);
    std::string holds =
        kernel.emit("arith.cmpf $0, $1, $2 : $3",
                    {dice.pick({"olt", "oge", "une", "oeq", "uno"}), value, other, type.name});
    kernel.output(resize(kernel, holds, 1, 32), I32);
  }
  if (scales && dice.chance(20))
    kernel.output(kernel.emit("arith.scaling_extf $0, $1 : $2, f8E8M0FNU to f32",
                              {value, scaleOf(kernel), type.name}),
                  F32);
  else
    kernel.output(kernel.emit("arith.extf $0 : $1 to f32", {value, type.name}), F32);
}

void writePackedVector(MlCase &kernel) {
  Dice &dice = kernel.dice;
  auto [element, width] = dice.pick<std::pair<const char *, int>>({{"i2", 2},
                                                                   {"i4", 4},
                                                                   {"i4", 4},
                                                                   {"f4E2M1FN", 4},
                                                                   {"f8E4M3FN", 8},
                                                                   {"f8E5M2", 8},
                                                                   {"bf16", 16}});
  int count = 32 / width;
  std::string one = kernel.emit("vector.broadcast $0 : i32 to vector<1xi32>", {kernel.word()});
  std::string packed =
      kernel.emit("vector.bitcast $0 : vector<1xi32> to vector<$1x$2>", {one, count, element});
  if (*element != 'i') {
    std::string wide =
        kernel.emit("arith.extf $0 : vector<$1x$2> to vector<$1xf32>", {packed, count, element});
    return kernel.output(kernel.emit("vector.extract $0[$1] : f32 from vector<$2xf32>",
                                     {wide, dice.below(count), count}),
                         F32);
  }
  packed = kernel.emit("arith.$0 $1, $1 : vector<$2x$3>",
                       {dice.pick({"addi", "muli", "andi"}), packed, count, element});
  std::string again =
      kernel.emit("vector.bitcast $0 : vector<$1x$2> to vector<1xi32>", {packed, count, element});
  kernel.output(kernel.emit("vector.extract $0[0] : i32 from vector<1xi32>", {again}), I32);
  std::string wide = kernel.emit("arith.$0 $1 : vector<$2x$3> to vector<$2xi32>",
                                 {dice.pick({"extsi", "extui"}), packed, count, element});
  kernel.output(kernel.emit("vector.reduction <add>, $0 : vector<$1xi32> into i32", {wide, count}),
                I32);
}

} // namespace vksmith::generator
