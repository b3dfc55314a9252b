// Integer ops of the arith, index and math dialects.
#include "fuzz/generator/ops/Integers.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"

namespace vksmith::generator {
namespace {

using llvm::APInt;

bool isIndexOp(std::string_view op) { return op.starts_with("index."); }

Type typeFor(KernelBuilder &k, std::string_view op, ElementType element) {
  return isIndexOp(op) ? Type(element) : k.anyType(element);
}

APInt wide(Number number, ElementType element) {
  return {widthOf(element), unsignedOf(number, element)};
}

/// Two operands that `accepts`, which must hold of 0 and 1 or else of 0 and 0.
Values drawPair(KernelBuilder &k, const Type &type,
                llvm::function_ref<bool(Number, Number)> accepts) {
  return k.drawnTogether({type, type}, [&](Dice &data) {
    for (int tries = 0; tries < 16; ++tries) {
      Tuple pair = {anyInteger(data, type.element), anyInteger(data, type.element)};
      if (accepts(pair[0], pair[1]))
        return pair;
    }
    Number one = wrap(1, type.element);
    return Tuple{0, accepts(0, one) ? one : 0};
  });
}

struct WrapFlags {
  static WrapFlags draw(Dice &dice) {
    return dice.pick<WrapFlags>({{true, false}, {false, true}, {true, true}});
  }
  const char *text() const {
    return !isUnsigned ? " overflow<nsw>" : isSigned ? " overflow<nsw, nuw>" : " overflow<nuw>";
  }
  bool isSigned, isUnsigned;
};

/// Emits `op` with flags that promise no overflow, on operands that keep the promise.
void emitWithoutOverflow(KernelBuilder &k, std::string_view op, const Type &type) {
  using Checked = APInt (APInt::*)(const APInt &, bool &) const;
  static const std::map<std::string_view, std::pair<Checked, Checked>> kChecks = {
      {"arith.addi", {&APInt::sadd_ov, &APInt::uadd_ov}},
      {"arith.subi", {&APInt::ssub_ov, &APInt::usub_ov}},
      {"arith.muli", {&APInt::smul_ov, &APInt::umul_ov}},
      {"arith.shli", {&APInt::sshl_ov, &APInt::ushl_ov}}};
  WrapFlags flags = WrapFlags::draw(k.dice);
  Values operands = drawPair(k, type, [&](Number a, Number b) {
    auto overflows = [&](Checked check) {
      bool overflow = false;
      (void)(wide(a, type.element).*check)(wide(b, type.element), overflow);
      return overflow;
    };
    return !(flags.isSigned && overflows(kChecks.at(op).first)) &&
           !(flags.isUnsigned && overflows(kChecks.at(op).second));
  });
  k.offer(k.apply(op, operands, flags.text()));
}

/// Replaces the divisor by 1 only where the division would be undefined.
Value guardDivisor(KernelBuilder &k, const Value &dividend, const Value &divisor,
                   bool canOverflow) {
  const Type &type = divisor.type;
  Value isBad = k.compare("eq", divisor, k.constant(type, 0));
  if (canOverflow) {
    Value isLeast = k.compare("eq", dividend, k.constant(type, minimumOf(type.element)));
    Value isMinusOne = k.compare("eq", divisor, k.constant(type, -1));
    isBad = k.apply("arith.ori", {isBad, k.apply("arith.andi", {isLeast, isMinusOne})});
  }
  return k.select(isBad, k.constant(type, 1), divisor);
}

Value drawShiftAmount(KernelBuilder &k, const Type &type) {
  int last = static_cast<int>(widthOf(type.element)) - 1;
  if (k.config.allows(Construct::ComputedShiftAmounts) &&
      k.config.permits("arith.andi", type.element) && k.dice.chance(30))
    return k.apply("arith.andi", {k.operand(type), k.constant(type, last)});
  return k.drawn(type, [&](Dice &data) { return data.chance(20) ? last : data.between(0, last); });
}

} // namespace

const char *drawPredicate(KernelBuilder &k, ElementType element) {
  if (element == I1 && !k.config.allows(Construct::SignedBoolCompare))
    return k.dice.pick({"eq", "ne", "ult", "ule", "ugt", "uge"});
  if (element != I1 && isHeldInWords(element, k.config.target) &&
      !k.config.allows(Construct::UnsignedEmulatedCompare))
    return k.dice.pick({"eq", "ne", "slt", "sle", "sgt", "sge"});
  return k.dice.pick({"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
}

void emitConstant(KernelBuilder &k, std::string_view op, ElementType element) {
  if (op == "index.sizeof")
    return k.output(k.define(Index, "index.sizeof"));
  Type type = typeFor(k, op, element);
  bool staysSmall = element == Index && !k.config.allows(Construct::FoldableIndexArithmetic);
  Numbers numbers(type.lanes());
  for (Number &number : numbers)
    number = staysSmall ? k.dice.below(1000) : plainNumber(k.dice, element);
  Value value =
      k.define(type, "$0 $1",
               {op, isIndexOp(op) ? literal(numbers[0], element) : typedLiteral(numbers, type)});
  if (staysSmall)
    return k.output(value);
  k.offer(value, kPlainFacts);
}

void emitSelect(KernelBuilder &k, std::string_view, ElementType element) {
  Type type = k.anyType(element);
  Type conditionType =
      k.dice.chance(70) || !k.config.allows(Construct::ScalarConditionSelect) ? type.with(I1) : I1;
  Value condition = k.dice.chance(50) ? k.operand(conditionType) : k.condition(conditionType);
  if (k.wantsSpecials(element)) {
    Value special = k.drawn(type, [&](Dice &data) { return extremeFloat(data, element); });
    return k.output(k.select(condition, special, k.operand(type)));
  }
  Values arms = {k.operand(type), k.operand(type)};
  k.offer(k.select(condition, arms[0], arms[1]));
}

void emitWrapping(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = typeFor(k, op, element);
  bool takesFlags = op == "arith.addi" || op == "arith.subi" || op == "arith.muli";
  if (takesFlags && k.dice.chance(k.config.flagPercent))
    return emitWithoutOverflow(k, op, type);
  Values operands = {k.operand(type), k.operand(type)};
  llvm::StringRef name = llvm::StringRef(op).split('.').second;
  bool isInvertible = name.starts_with("add") || name.starts_with("sub") || name.starts_with("xor");
  if (isInvertible && operands[0].name != operands[1].name)
    for (const Value &operand : operands)
      k.markShown(operand);
  for (const std::string &sibling : k.withSiblings(op, emitWrapping, element))
    k.offer(k.apply(sibling, operands));
}

void emitDivision(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = typeFor(k, op, element);
  auto isSigned = [](std::string_view name) { return name.ends_with("si") || name.ends_with("s"); };
  bool isExact = (op == "arith.divsi" || op == "arith.divui") &&
                 k.config.allows(Construct::ExactFlags) && k.dice.chance(k.config.flagPercent);
  std::vector<std::string> ops = k.withSiblings(op, emitDivision, element);
  // MLIR leaves MIN rem -1 defined, but LLVM does not.
  bool canOverflow = std::ranges::any_of(ops, [&](const std::string &name) {
    return isSigned(name) &&
           (name != "arith.remsi" || !k.config.allows(Construct::RemainderOverflow));
  });
  Values operands;
  if (isExact || element == I1 || k.dice.chance(35)) {
    operands = drawPair(k, type, [&](Number a, Number b) {
      if (b == 0 || (canOverflow && a == minimumOf(element) && b == -1))
        return false;
      // Read as unsigned, a negative index has other factors at 64 bits than at 32.
      if (isExact && element == Index && !isSigned(op) && (a < 0 || b < 0))
        return false;
      APInt left = wide(a, element), right = wide(b, element);
      return !isExact || (isSigned(op) ? left.srem(right) : left.urem(right)).isZero();
    });
  } else if (k.config.allows(Construct::ComputedDivisors) && k.dice.chance(30)) {
    operands = {k.operand(type), k.operand(type)};
    operands[1] = guardDivisor(k, operands[0], operands[1], canOverflow);
  } else {
    operands = {k.operand(type), k.drawn(type, [&](Dice &data) -> Number {
                  Number divisor = anyInteger(data, element);
                  return divisor == 0 || (canOverflow && divisor == -1) ? 3 : divisor;
                })};
  }
  for (const std::string &name : ops)
    k.offer(k.apply(name, operands, isExact && name == op ? " exact" : ""));
}

void emitShift(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = typeFor(k, op, element);
  if (isIndexOp(op) || !k.dice.chance(k.config.flagPercent)) {
    Values operands = {k.operand(type), drawShiftAmount(k, type)};
    for (const std::string &sibling : k.withSiblings(op, emitShift, element))
      k.offer(k.apply(sibling, operands));
    return;
  }
  if (op == "arith.shli")
    return emitWithoutOverflow(k, op, type);
  Values operands = k.drawnTogether({type, type}, [&](Dice &data) {
    int amount = data.below(widthOf(element));
    return Tuple{anyInteger(data, element) >> amount << amount, amount};
  });
  k.offer(k.apply(op, operands, k.config.allows(Construct::ExactFlags) ? " exact" : ""));
}

void emitIntegerCompare(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = typeFor(k, op, element);
  std::set<std::string_view> predicates;
  for (int count = 1 + k.drawVariantCount(8); count > 0; --count)
    predicates.insert(drawPredicate(k, element));
  auto drawNeighbours = [&](Dice &data) {
    Number first = anyInteger(data, element);
    return Tuple{first, wrap(static_cast<uint64_t>(first) + data.between(-1, 1), element)};
  };
  Values operands = k.dice.chance(predicates.size() > 1 ? 60 : 25)
                        ? k.drawnTogether({type, type}, drawNeighbours)
                        : Values{k.operand(type), k.operand(type)};
  for (std::string_view predicate : predicates)
    k.offer(isIndexOp(op) ? k.define(I1, "index.cmp $0($1)", {predicate, operands})
                          : k.compare(predicate, operands[0], operands[1]));
}

void emitExtended(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  Values operands = {k.operand(type), k.operand(type)};
  for (const std::string &sibling : k.withSiblings(op, emitExtended, element)) {
    bool isAdd = sibling == "arith.addui_extended";
    k.offerAll(k.defineAll({type, isAdd ? type.with(I1) : type},
                           isAdd ? "$0 $1, $2 : #r" : "$0 $1, $2 : #1",
                           {sibling, operands[0], operands[1]}));
  }
}

void emitResize(KernelBuilder &k, std::string_view op, ElementType element) {
  unsigned width = widthOf(element);
  bool narrows = op == "arith.trunci";
  std::optional<ElementType> to =
      k.config.pickElement(k.dice, narrows ? withWidth(kIntegerTypes, 1, width - 1)
                                           : withWidth(kIntegerTypes, width + 1, 64));
  if (!to)
    return;
  Type type = k.anyType(element);
  if (narrows && k.config.allows(Construct::TruncationFlags) &&
      k.dice.chance(k.config.flagPercent)) {
    WrapFlags flags = WrapFlags::draw(k.dice);
    Value fitting = k.drawn(type, [&](Dice &data) {
      Number number = anyInteger(data, *to);
      if (!flags.isUnsigned)
        return number;
      return flags.isSigned ? number & maximumOf(*to)
                            : static_cast<Number>(unsignedOf(number, *to));
    });
    return k.offer(k.define(type.with(*to), "$0 $1$2 : #1 to #r", {op, fitting, flags.text()}));
  }
  Value value = k.operand(type);
  if (!narrows)
    k.markShown(value);
  k.offer(k.convert(op, value, *to));
}

void emitIndexCast(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = typeFor(k, op, element);
  if (element == Index) {
    ElementType to = *k.config.pickElement(k.dice, k.config.conversionTargets());
    return k.offer(k.convert(op, k.operand(type), to));
  }
  // What gives the same index whether that has 32 bits or 64.
  auto drawPortable = [&](Dice &data) {
    return element == I64 ? anyInteger(data, I32) & INT32_MAX : anyInteger(data, element);
  };
  k.offer(k.convert(op,
                    k.config.allows(Construct::TruncatingIndexCasts)
                        ? k.operand(type)
                        : k.drawn(type, drawPortable, Source::Column),
                    Index));
}

void emitBitCount(KernelBuilder &k, std::string_view op, ElementType element) {
  Value value = k.operand(k.anyType(element));
  for (const std::string &sibling : k.withSiblings(op, emitBitCount, element))
    k.offer(k.apply(sibling, {value}));
}

void emitIntegerPower(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  if (!k.spendLoopPasses((widthOf(element) + 1) * type.lanes()))
    return;
  if (element == I1 || k.dice.chance(50))
    return k.offer(k.apply(op, drawPair(k, type, [](Number a, Number b) { return a || b >= 0; })));
  k.offer(k.apply(op, {k.operand(type), k.bounded(type, 0, 9)}));
}

void emitPoison(KernelBuilder &k, std::string_view, ElementType element) {
  Type type = k.anyType(element);
  Value poison = k.define(type, "ub.poison : #r");
  if (!isFloat(element) && k.config.allows(Construct::PoisonArithmetic) && k.dice.chance(50))
    poison = k.apply("arith.addi", {poison, k.operand(type)});
  Value always = k.drawn(I1, [](Dice &) { return -1; });
  k.offer(k.select(always, k.operand(type), poison));
}

} // namespace vksmith::generator
