// Each elementwise op, on every combination of boundary values for which it is defined.
#include "conformance/suite/Text.h"
#include "conformance/suite/families/Families.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace vksmith::suite {
namespace {

using llvm::APInt;
using llvm::formatv;
using llvm::StringRef;

/// One number for each operand.
using Operands = llvm::ArrayRef<Number>;
using Domain = std::function<bool(Operands, ElementType)>;

/// Types are separated by spaces. In them and in `syntax`, `$T` is the case's element type, and
/// `$U` is `other`.
struct Signature {
  std::string operands, results;
  /// What follows the op's name. `$0` is an operand, and `$t`, `$u` and `$b` are `$T`, `$U` and i1
  /// in the case's shape.
  std::string syntax;
  std::string other = "i32";
};

const Signature kUnary{"$T", "$T", "$0 : $t"};
const Signature kBinary{"$T $T", "$T", "$0, $1 : $t"};
const Signature kTest{"$T", "i1", "$0 : $t"};
const Signature kIndexBinary{"$T $T", "$T", "$0, $1"};

/// Shapes are separated by spaces. "constant" is a scalar with constant operands.
constexpr const char *kShapes = "scalar constant v3 v4 v2x2";
constexpr const char *kRareShapes = "v0d v1 v2 v5 v8 v2x1x3";
/// For an op's flags and predicates, which no shape treats in a way of its own.
constexpr const char *kFewShapes = "scalar v4";

struct Family {
  std::string ops;
  ElementTypeSet types;
  Signature signature;
  Domain domain = {};
  std::string variant = {}, shapes = kShapes;
};

std::string inShape(StringRef shape, const std::string &element) {
  if (!shape.consume_front("v"))
    return element;
  return "vector<" + (shape == "0d" ? "" : shape.str() + "x") + element + ">";
}

std::vector<ElementType> typesOf(StringRef list, const Signature &signature, ElementType type) {
  std::string names = fill(list, {{'T', textOf(type)}, {'U', signature.other}});
  std::vector<ElementType> types;
  for (StringRef name : llvm::split(names, ' '))
    types.push_back(parseElementType(name));
  return types;
}

/// Every value of a lone operand, or every pair of the first two. Where that makes many, a third
/// takes its values in turn.
std::vector<Numbers> tuplesOf(const Family &family, ElementType type,
                              Numbers (&loneValuesOf)(ElementType)) {
  std::vector<ElementType> operands = typesOf(family.signature.operands, family.signature, type);
  std::vector<Numbers> tuples(1);
  for (auto [position, operand] : llvm::enumerate(operands)) {
    Numbers numbers = operands.size() == 1 ? loneValuesOf(operand) : boundariesOf(operand);
    std::vector<Numbers> longer;
    for (auto [row, tuple] : llvm::enumerate(tuples)) {
      for (auto [column, number] : llvm::enumerate(numbers)) {
        if (position < 2 || tuples.size() < 64 ||
            column == (row * 5 + row / numbers.size()) % numbers.size())
          longer.emplace_back(tuple).push_back(number);
      }
    }
    tuples = std::move(longer);
  }
  if (family.domain)
    std::erase_if(tuples, [&](const Numbers &tuple) { return !family.domain(tuple, type); });
  return tuples;
}

/// The op, and the output of its results.
std::string application(StringRef op, const Signature &signature, ElementType type, StringRef shape,
                        llvm::ArrayRef<std::string> operands, StringRef result) {
  std::map<char, std::string> words = {{'t', inShape(shape, textOf(type))},
                                       {'u', inShape(shape, signature.other)},
                                       {'b', inShape(shape, "i1")}};
  for (auto [position, operand] : llvm::enumerate(operands))
    words['0' + position] = operand;
  std::vector<std::string> names;
  std::string outputs;
  for (ElementType element : typesOf(signature.results, signature, type)) {
    names.push_back(names.empty() ? result.str() : result.str() + "_second");
    outputs += formatv("suite.output {0} : {1}\n", names.back(), inShape(shape, textOf(element)));
  }
  return formatv("{0} = {1} {2}\n{3}", llvm::join(names, ", "), op, fill(signature.syntax, words),
                 outputs);
}

Sketch onInputs(StringRef op, const Family &family, ElementType type, StringRef shape) {
  Sketch sketch;
  std::vector<std::string> names;
  for (ElementType operand : typesOf(family.signature.operands, family.signature, type)) {
    std::string set(1, 'x' + names.size());
    names.push_back("%" + set);
    sketch.body += formatv("%{0} = suite.input {0} : {1}\n", set, inShape(shape, textOf(operand)));
  }
  sketch.body += application(op, family.signature, type, shape, names, "%result");
  sketch.sets = [family](ElementType type) {
    std::map<std::string, Numbers> sets;
    for (const Numbers &tuple : tuplesOf(family, type, edgesOf))
      for (auto [position, number] : llvm::enumerate(tuple))
        sets[std::string(1, 'x' + position)].push_back(number);
    return sets;
  };
  return sketch;
}

/// Compilers and drivers fold an op of constants, and simplify one whose last operand is constant.
Sketch onConstants(StringRef op, const Family &family, ElementType type) {
  constexpr size_t kTuples = 8;
  std::vector<ElementType> operands = typesOf(family.signature.operands, family.signature, type);
  auto setOf = [](size_t position, size_t tuple) {
    return std::string(1, 'x' + position) + std::to_string(tuple);
  };
  Sketch sketch;
  for (size_t tuple = 0; tuple < kTuples; ++tuple) {
    std::vector<std::string> names;
    for (auto [position, operand] : llvm::enumerate(operands)) {
      bool isInput = position == 0 && operands.size() > 1 && tuple % 2 == 1;
      names.push_back("%" + setOf(position, tuple));
      sketch.body += formatv("%{0} = suite.{1} {0} : {2}\n", setOf(position, tuple),
                             isInput ? "input" : "constant", textOf(operand));
    }
    sketch.body +=
        application(op, family.signature, type, "scalar", names, "%result" + std::to_string(tuple));
  }
  sketch.body += "suite.launch 1 1 1 1 1 1";
  sketch.sets = [family, setOf](ElementType type) {
    std::vector<Numbers> tuples = tuplesOf(family, type, boundariesOf);
    std::map<std::string, Numbers> sets;
    for (size_t tuple = 0; tuple < kTuples; ++tuple) {
      size_t row = (tuple * tuples.size() / kTuples + tuple * 3 + 2) % tuples.size();
      for (auto [position, number] : llvm::enumerate(tuples[row]))
        sets[setOf(position, tuple)] = {number};
    }
    return sets;
  };
  return sketch;
}

void addFamily(Cases &cases, const Family &family) {
  for (StringRef op : llvm::split(family.ops, ' ')) {
    for (ElementType type : inListingOrder(family.types)) {
      for (StringRef shape : llvm::split(family.shapes, ' ')) {
        Sketch sketch =
            shape == "constant" ? onConstants(op, family, type) : onInputs(op, family, type, shape);
        sketch.op = op;
        sketch.types = {type};
        sketch.variant = family.variant + (family.variant.empty() ? "" : ".") + shape.str();
        add(cases, "op", sketch);
      }
    }
  }
}

bool hasDivisor(Operands x, ElementType) { return x[1].integer != 0; }

bool hasSignedQuotient(Operands x, ElementType type) {
  return x[1].integer != 0 && !(x[0].bits(type).isMinSignedValue() && x[1].integer == -1);
}

bool shiftsInRange(Operands x, ElementType type) { return x[1].bits(type).ult(widthOf(type)); }

bool hasPower(Operands x, ElementType) { return x[0].integer != 0 || x[1].integer >= 0; }

Domain staysInRange(APInt (APInt::*op)(const APInt &, bool &) const) {
  return [op](Operands x, ElementType type) {
    bool overflows = false;
    (void)(x[0].bits(type).*op)(x[1].bits(type), overflows);
    return !overflows;
  };
}

void addFlaggedIntegerOps(Cases &cases) {
  auto flagged = [&](const char *ops, StringRef flag, const Domain &domain) {
    std::string syntax = flag == "exact" ? flag.str() : "overflow<" + flag.str() + ">";
    addFamily(cases, {ops,
                      kIntegerOrIndexTypes,
                      {"$T $T", "$T", "$0, $1 " + syntax + " : $t"},
                      domain,
                      flag.str(),
                      "scalar"});
  };
  flagged("arith.addi", "nsw", staysInRange(&APInt::sadd_ov));
  flagged("arith.addi", "nuw", staysInRange(&APInt::uadd_ov));
  flagged("arith.subi", "nsw", staysInRange(&APInt::ssub_ov));
  flagged("arith.subi", "nuw", staysInRange(&APInt::usub_ov));
  flagged("arith.muli", "nsw", staysInRange(&APInt::smul_ov));
  flagged("arith.muli", "nuw", staysInRange(&APInt::umul_ov));
  flagged("arith.shli", "nsw", staysInRange(&APInt::sshl_ov));
  flagged("arith.shli", "nuw", staysInRange(&APInt::ushl_ov));
  flagged("arith.divsi", "exact", [](Operands x, ElementType type) {
    return hasSignedQuotient(x, type) && x[0].integer % x[1].integer == 0;
  });
  flagged("arith.divui", "exact", [](Operands x, ElementType type) {
    return hasDivisor(x, type) && x[0].bits(type).urem(x[1].bits(type)).isZero();
  });
  flagged("arith.shrsi arith.shrui", "exact", [](Operands x, ElementType type) {
    return shiftsInRange(x, type) && x[0].bits(type).countr_zero() >= x[1].integer;
  });
}

void addIntegerOps(Cases &cases) {
  for (const Family &family : std::initializer_list<Family>{
           {"arith.addi arith.subi arith.muli arith.andi arith.ori arith.xori arith.minsi "
            "arith.minui arith.maxsi arith.maxui",
            kIntegerOrIndexTypes, kBinary},
           {"arith.addi", kIntegerOrIndexTypes, kBinary, {}, {}, kRareShapes},
           {"arith.divsi arith.ceildivsi arith.floordivsi", kIntegerOrIndexTypes, kBinary,
            hasSignedQuotient},
           {"arith.divui arith.ceildivui arith.remsi arith.remui", kIntegerOrIndexTypes, kBinary,
            hasDivisor},
           {"arith.shli arith.shrsi arith.shrui", kIntegerOrIndexTypes, kBinary, shiftsInRange},
           {"arith.addui_extended", kIntegerOrIndexTypes, {"$T $T", "$T i1", "$0, $1 : $t, $b"}},
           {"arith.mulsi_extended arith.mului_extended",
            kIntegerOrIndexTypes,
            {"$T $T", "$T $T", "$0, $1 : $t"}},
           {"math.absi math.ctlz math.cttz math.ctpop", kIntegerOrIndexTypes, kUnary},
           {"math.ipowi", kIntegerOrIndexTypes, kBinary, hasPower}})
    addFamily(cases, family);
  addFlaggedIntegerOps(cases);
}

void addIndexOps(Cases &cases) {
  auto binary = [&](const char *ops, const Domain &domain) {
    addFamily(cases, {ops, {Index}, kIndexBinary, domain, {}, "scalar constant"});
  };
  binary("index.add index.sub index.mul index.and index.or index.xor index.mins index.minu "
         "index.maxs index.maxu",
         {});
  binary("index.divs index.ceildivs index.floordivs", hasSignedQuotient);
  binary("index.divu index.ceildivu index.rems index.remu", hasDivisor);
  binary("index.shl index.shrs index.shru", shiftsInRange);
}

void addFloatOps(Cases &cases) {
  auto isOrdered = [](Operands x, ElementType) { return x[1].real <= x[2].real; };
  const Signature ternary{"$T $T $T", "$T", "$0, $1, $2 : $t"};
  for (const Family &family : std::initializer_list<Family>{
           {"arith.addf arith.subf arith.mulf arith.divf arith.remf arith.minimumf arith.maximumf "
            "arith.minnumf arith.maxnumf math.copysign math.powf math.atan2",
            kFloatTypes, kBinary},
           {"arith.mulf", kFloatTypes, kBinary, {}, {}, kRareShapes},
           {"arith.negf math.absf math.ceil math.floor math.round math.roundeven math.trunc "
            "math.sqrt math.rsqrt math.cbrt math.exp math.exp2 math.expm1 math.log math.log2 "
            "math.log10 math.log1p math.sin math.cos math.tan math.asin math.acos math.atan "
            "math.sinh math.cosh math.tanh math.asinh math.acosh math.atanh math.erf math.erfc",
            kFloatTypes, kUnary},
           {"math.isnan math.isinf math.isfinite math.isnormal", kFloatTypes, kTest},
           {"math.sincos", kFloatTypes, {"$T", "$T $T", "$0 : $t"}},
           {"math.fpowi", kFloatTypes, {"$T $U", "$T", "$0, $1 : $t, $u"}},
           {"math.clampf", kFloatTypes, {"$T $T $T", "$T", "$0 to [$1, $2] : $t"}, isOrdered},
           {"math.fma", kFloatTypes, ternary},
           {"vector.fma", kFloatTypes, ternary, {}, {}, "v3 v4 v2x2"}})
    addFamily(cases, family);
}

void addComparisons(Cases &cases) {
  auto compare = [&](const char *op, ElementTypeSet types, StringRef predicates) {
    for (StringRef predicate : llvm::split(predicates, ' '))
      addFamily(cases, {op,
                        types,
                        {"$T $T", "i1", predicate.str() + ", $0, $1 : $t"},
                        {},
                        predicate.str(),
                        predicates.starts_with(predicate) ? kShapes : kFewShapes});
  };
  constexpr const char *kIntegerPredicates = "slt sle sgt sge ult ule ugt uge eq ne";
  compare("arith.cmpi", kIntegerOrIndexTypes, kIntegerPredicates);
  compare("arith.cmpf", kFloatTypes,
          "olt ole ogt oge oeq one ord ult ule ugt uge ueq une uno true false");
  for (StringRef predicate : llvm::split(kIntegerPredicates, ' '))
    addFamily(cases, {"index.cmp",
                      {Index},
                      {"$T $T", "i1", predicate.str() + "($0, $1)"},
                      {},
                      predicate.str(),
                      "scalar constant"});
  addFamily(cases, {"arith.select", kAllTypes, {"i1 $T $T", "$T", "$0, $1, $2 : $b, $t"}});
}

Domain fitsIn(ElementType integer, bool isSigned) {
  return [=](Operands x, ElementType) {
    double whole = std::trunc(x[0].real), limit = std::ldexp(1, widthOf(integer) - isSigned);
    return whole < limit && whole >= (isSigned ? -limit : 0);
  };
}

void addConversionsBetween(Cases &cases, ElementType from, ElementType to) {
  auto convert = [&](const char *ops, const char *shapes, const Domain &domain = {},
                     const std::string &mode = {}) {
    std::string variant = "to-" + textOf(to) + (mode.empty() ? "" : "." + mode);
    std::string syntax = "$0 " + (mode.empty() ? "" : mode + " ") + ": $t to $u";
    addFamily(cases, {ops, {from}, {"$T", "$U", syntax, textOf(to)}, domain, variant, shapes});
  };
  if (from == Index || to == Index) {
    if (!isFloat(from) && !isFloat(to)) {
      convert("arith.index_cast arith.index_castui", kShapes);
      convert("index.casts index.castu", "scalar constant");
    }
  } else if (isFloat(from) != isFloat(to)) {
    if (isFloat(from)) {
      convert("arith.fptosi", kShapes, fitsIn(to, true));
      convert("arith.fptoui", kShapes, fitsIn(to, false));
    } else {
      convert("arith.sitofp arith.uitofp", kShapes);
    }
    if (widthOf(from) == widthOf(to))
      convert("arith.bitcast", kShapes);
  } else if (widthOf(from) < widthOf(to)) {
    convert(isFloat(from) ? "arith.extf" : "arith.extsi arith.extui", kShapes);
  } else if (!isFloat(from)) {
    convert("arith.trunci", kShapes);
  } else {
    convert("arith.truncf", kShapes);
    for (const char *mode :
         {"to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"})
      convert("arith.truncf", "scalar", {}, mode);
  }
}

void addConstants(Cases &cases) {
  for (StringRef shape : {"scalar", "v3", "v2x3"})
    add(cases, "op",
        {"arith.constant", kAllTypes, shape.str(),
         fill(R"(
      %x = suite.constant any : $t
      %y = suite.constant any : $t
      suite.output %x : $t
      suite.output %y : $t)",
              {{'t', inShape(shape, "$T")}})});
  add(cases, "op",
      {{"index.constant", {Index}, "", R"(
      %least = index.constant -2147483648
      %most = index.constant 2147483647
      suite.output %least : index
      suite.output %most : index)"},
       {"index.sizeof", {Index}, "", R"(
      %bits = index.sizeof
      suite.output %bits : index)"},
       {"index.bool.constant", {I1}, "", R"(
      %yes = index.bool.constant true
      %no = index.bool.constant false
      suite.output %yes : i1
      suite.output %no : i1)"},
       {"ub.poison", kAllTypes, "", R"(
      %x = suite.input any : $T
      %always = suite.input [1] : i1
      %poison = ub.poison : $T
      %chosen = arith.select %always, %x, %poison : $T
      suite.output %chosen : $T)"}});
}

} // namespace

void addElementwiseOps(Cases &cases) {
  addConstants(cases);
  addIntegerOps(cases);
  addIndexOps(cases);
  addFloatOps(cases);
  addComparisons(cases);
  for (ElementType from : inListingOrder(kAllTypes))
    for (ElementType to : inListingOrder(kAllTypes))
      if (from != to)
        addConversionsBetween(cases, from, to);
}

} // namespace vksmith::suite
