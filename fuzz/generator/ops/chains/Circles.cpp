#include "fuzz/generator/ops/chains/Circles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::generator {
namespace {

/// A name without a dialect is arith's.
constexpr llvm::StringRef kCircles[] = {
    "addi subi",
    "addi subi muli",
    "muli shli addi",
    "muli divsi remsi floordivsi ceildivsi addi",
    "muli divui remui ceildivui shrui addi",
    "muli divsi divui",
    "shli shrsi shrui andi trunci",
    "andi ori xori",
    "minsi maxsi minui maxui cmpi select",
    "cmpi select xori",
    "cmpi select select andi ori extui extsi subi",
    "extsi extui trunci",
    "extsi extui trunci index_cast index_castui",
    "index_cast index_castui",
    "index.casts index.castu index_cast index_castui",
    "extsi extui andi ori xori cmpi trunci",
    "extsi extui muli muli shrui shrui shrsi trunci trunci",
    "addui_extended mulsi_extended mului_extended addi muli",
    "math.absi math.ctlz math.cttz math.ctpop subi cmpi",
    "math.ipowi muli",
    "index.add index.sub index.mul index.cmp",
    "index.mins index.maxs index.minu index.maxu index.cmp",
    "index.and index.or index.xor index.shl index.shrs index.shru",
    "index.divs index.rems index.ceildivs index.floordivs index.mul",
    "index.divu index.remu index.ceildivu index.mul",
    "addf subf mulf negf",
    "mulf divf remf negf negf",
    "mulf addf math.fma",
    "minimumf maximumf minnumf maxnumf math.clampf cmpf select",
    "cmpf xori select math.isnan math.isinf math.isfinite math.isnormal",
    "extf truncf",
    "extf truncf addf mulf",
    "sitofp uitofp fptosi fptoui extsi extui",
    "sitofp uitofp truncf extf",
    "sitofp uitofp cmpf cmpf",
    "bitcast",
    "negf math.absf math.copysign",
    "math.ceil math.floor math.round math.roundeven math.trunc fptosi",
    "math.powf math.fpowi mulf",
    "math.sqrt math.rsqrt math.cbrt math.powf",
    "math.exp math.exp2 math.expm1 math.log math.log2 math.log10 math.log1p",
    "math.sin math.cos",
    "math.sin math.cos math.tan math.asin math.acos math.atan math.atan2",
    "math.sinh math.cosh math.tanh math.asinh math.acosh math.atanh math.erf math.erfc",
};

std::vector<Circle> readCircles() {
  std::vector<Circle> circles;
  for (llvm::StringRef names : kCircles) {
    Circle &circle = circles.emplace_back();
    for (llvm::StringRef name : llvm::split(names, ' '))
      circle.push_back(&chainOpNamed((name.contains('.') ? "" : "arith.") + name.str()));
  }
  return circles;
}

} // namespace

const Circle &drawCircle(Dice &dice, const ChainOp &op) {
  static const std::vector<Circle> kAll = readCircles();
  std::vector<const Circle *> holding;
  for (const Circle &circle : kAll)
    if (llvm::is_contained(circle, &op))
      holding.push_back(&circle);
  return *dice.pick(holding);
}

} // namespace vksmith::generator
