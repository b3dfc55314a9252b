// The steps that the chains of dense kernels are made of.
#include "fuzz/generator/Dense.h"

namespace vksmith::generator {
namespace {

using Name = const std::string &;

Link unary(const char *op) {
  return {op, [=](Chains &c, Name x) { return c.emit("$0 $1 : #r", {op, x}); }};
}

Link binary(const char *op) {
  return {op, [=](Chains &c, Name x) {
            std::string other = c.operand();
            return c.emit(c.dice.chance(75) ? "$0 $1, $2 : #r" : "$0 $2, $1 : #r", {op, x, other});
          }};
}

Link shift(const char *op) {
  return {op, [=](Chains &c, Name x) {
            Number most = widthOf(c.element) - 1;
            if (c.dice.chance(75))
              return c.emit("$0 $1, $2 : #r", {op, x, c.constant(c.drawConstant() & most)});
            bool isAmount = c.dice.chance(40);
            std::string shifted = isAmount ? c.operand() : x, amount = isAmount ? x : c.input();
            amount = c.emit("arith.andi $0, $1 : #r", {amount, c.constant(most)});
            return c.emit("$0 $1, $2 : #r", {op, shifted, amount});
          }};
}

Link division(const char *op) {
  return {op, [=](Chains &c, Name x) {
            Number divisor = c.drawConstant();
            return c.emit(
                "$0 $1, $2 : #r",
                {op, x, divisor == 0 || divisor == -1 ? "%divisor" : c.constant(divisor)});
          }};
}

/// The outcome becomes a number, or chooses between the compared values or two others.
Link comparison(const char *op, const std::vector<const char *> &predicates) {
  return {
      std::string(op) + " arith.select", [=](Chains &c, Name x) {
        std::string other = c.operand();
        std::string holds = c.emit("$0 $1, $2, $3 : #r", {op, c.dice.pick(predicates), x, other});
        switch (c.dice.below(4)) {
        case 0:
          return c.emit("arith.select $0, $1, $2 : #r", {holds, x, other});
        case 1:
          return c.emit("arith.select $0, $1, $2 : #r", {holds, c.operand(), c.operand()});
        case 2:
          return c.emit("arith.select $0, $1, $2 : #r", {holds, c.operand(), x});
        default:
          return c.emit("arith.$0 $1 : i1 to #r",
                        {isFloat(c.element) ? "uitofp" : c.dice.pick({"extui", "extsi"}), holds});
        }
      }};
}

Link secondResult(const char *op) {
  return {op, [=](Chains &c, Name x) {
            std::string high = c.emit("$0 $1, $2 : #r", {op, x, c.operand()});
            // The line gets a name for the first result too.
            c.body.insert(c.body.rfind(high), high + "_low, ");
            return high;
          }};
}

Link throughNarrower(const char *extension) {
  return {std::string("arith.trunci ") + extension, [=](Chains &c, Name x) {
            Piece narrow = c.pickType(8, widthOf(c.element) - 1).value_or(I1);
            return c.emit("$0 $1 : $2 to #r",
                          {extension, c.emit("arith.trunci $0 : #r to $1", {x, narrow}), narrow});
          }};
}

/// The upper half of a sum or a product.
Link throughWider(const char *extension) {
  return {std::string("arith.trunci arith.shrui arith.muli ") + extension, [=](Chains &c, Name x) {
            std::optional<ElementType> wide = c.pickType(widthOf(c.element) + 1, 64);
            if (!wide)
              return x;
            auto widened = [&](Name value) {
              return c.emit("$0 $1 : #r to $2", {extension, value, *wide});
            };
            std::string result =
                c.emit("arith.$0 $1, $2 : $3",
                       {c.dice.pick({"addi", "muli"}), widened(x), widened(c.operand()), *wide});
            Number amount = c.dice.pick<Number>({1, widthOf(c.element)});
            result = c.emit("arith.shrui $0, $1 : $2",
                            {result, c.emit("arith.constant $0 : $1", {amount, *wide}), *wide});
            return c.emit("arith.trunci $0 : $1 to #r", {result, *wide});
          }};
}

Link withConstant(const char *op, const char *pattern, Number number) {
  return {op, [=](Chains &c, Name x) { return c.emit(pattern, {op, x, c.constant(number)}); }};
}

std::string multiplyAdd(Chains &c, Name x) {
  return c.emit(c.dice.chance(50) ? "math.fma $0, $1, $2 : #r" : "math.fma $1, $2, $0 : #r",
                {x, c.operand(), c.operand()});
}

std::string throughInteger(Chains &c, Name x) {
  return c.emit("arith.sitofp $0 : i32 to #r", {c.emit("arith.fptosi $0 : #r to i32", {x})});
}

} // namespace

const std::vector<Link> &integerLinks() {
  static const std::vector<Link> kLinks = {binary("arith.addi"),
                                           binary("arith.subi"),
                                           binary("arith.muli"),
                                           binary("arith.andi"),
                                           binary("arith.ori"),
                                           binary("arith.xori"),
                                           binary("arith.minsi"),
                                           binary("arith.minui"),
                                           binary("arith.maxsi"),
                                           binary("arith.maxui"),
                                           shift("arith.shli"),
                                           shift("arith.shrui"),
                                           shift("arith.shrsi"),
                                           division("arith.divsi"),
                                           division("arith.divui"),
                                           division("arith.remsi"),
                                           division("arith.remui"),
                                           unary("math.absi"),
                                           unary("math.ctpop"),
                                           unary("math.ctlz"),
                                           unary("math.cttz"),
                                           withConstant("arith.subi", "$0 $2, $1 : #r", 0),
                                           withConstant("arith.xori", "$0 $1, $2 : #r", -1),
                                           comparison("arith.cmpi", {"eq", "ne"}),
                                           comparison("arith.cmpi", {"slt", "sle", "sgt", "sge"}),
                                           comparison("arith.cmpi", {"ult", "ule", "ugt", "uge"}),
                                           secondResult("arith.mului_extended"),
                                           secondResult("arith.mulsi_extended"),
                                           throughNarrower("arith.extsi"),
                                           throughNarrower("arith.extui"),
                                           throughWider("arith.extsi"),
                                           throughWider("arith.extui")};
  return kLinks;
}

const std::vector<Link> &floatLinks() {
  static const std::vector<Link> kLinks = {binary("arith.addf"),
                                           binary("arith.subf"),
                                           binary("arith.mulf"),
                                           binary("arith.minnumf"),
                                           binary("arith.maxnumf"),
                                           unary("arith.negf"),
                                           unary("math.absf"),
                                           unary("math.floor"),
                                           unary("math.ceil"),
                                           unary("math.trunc"),
                                           unary("math.roundeven"),
                                           {"math.fma", multiplyAdd},
                                           {"arith.fptosi arith.sitofp", throughInteger},
                                           comparison("arith.cmpf", {"oeq", "one", "ueq", "une"}),
                                           comparison("arith.cmpf", {"olt", "ole", "ogt", "oge"}),
                                           comparison("arith.cmpf", {"ult", "ule", "ugt", "uge"})};
  return kLinks;
}

} // namespace vksmith::generator
