#include "fuzz/triage/Meanings.h"

#include "conformance/reference/UniformValues.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::triage {
namespace {

using namespace mlir;

struct Meaning {
  /// Separated by spaces.
  StringLiteral ops;
  StringLiteral text;
};

constexpr Meaning kMeanings[] = {
    {"arith.addi index.add", "gives the sum, wrapped to the width of its type"},
    {"arith.subi index.sub", "gives the difference, wrapped to the width of its type"},
    {"arith.muli index.mul", "gives the product, wrapped to the width of its type"},
    {"arith.divsi index.divs", "divides signed numbers and rounds toward zero"},
    {"arith.divui index.divu", "divides unsigned numbers and rounds toward zero"},
    {"arith.ceildivsi index.ceildivs",
     "divides signed numbers and rounds toward positive infinity"},
    {"arith.ceildivui index.ceildivu",
     "divides unsigned numbers and rounds toward positive infinity"},
    {"arith.floordivsi index.floordivs",
     "divides signed numbers and rounds toward negative infinity"},
    {"arith.remsi index.rems",
     "gives the remainder of a signed division, which has the sign of the dividend"},
    {"arith.remui index.remu", "gives the remainder of an unsigned division"},
    {"arith.andi arith.ori arith.xori index.and index.or index.xor",
     "combines its operands bit by bit"},
    {"arith.shli index.shl", "shifts left within the width of its type, and shifts in zeros"},
    {"arith.shrsi index.shrs", "shifts right, and shifts in copies of the top bit of its type"},
    {"arith.shrui index.shru", "shifts right, and shifts in zeros at the top bit of its type"},
    {"arith.minsi arith.maxsi index.mins index.maxs",
     "picks an operand by comparing them as signed numbers"},
    {"arith.minui arith.maxui index.minu index.maxu",
     "picks an operand by comparing them as unsigned numbers"},
    {"arith.cmpi index.cmp",
     "compares the bits of its type, as signed or unsigned numbers as its predicate says"},
    {"arith.addui_extended",
     "gives the wrapped sum, and whether the unsigned sum overflows its type"},
    {"arith.mulsi_extended",
     "gives the low and high halves of the signed product, each as wide as an operand"},
    {"arith.mului_extended",
     "gives the low and high halves of the unsigned product, each as wide as an operand"},
    {"arith.index_cast index.casts",
     "extends the sign into a wider type, and truncates into a narrower one"},
    {"arith.index_castui index.castu",
     "extends with zeros into a wider type, and truncates into a narrower one"},
    {"arith.extsi", "fills the new upper bits with copies of the top bit of its operand"},
    {"arith.extui", "fills the new upper bits with zeros"},
    {"arith.trunci", "keeps the low bits of its operand and drops the rest"},
    {"arith.sitofp", "converts the signed value of its operand"},
    {"arith.uitofp", "converts the unsigned value of its operand"},
    {"arith.fptosi arith.fptoui", "rounds toward zero"},
    {"arith.extf", "keeps the value of its operand"},
    {"arith.truncf", "rounds to the narrower type, in its rounding mode if it has one"},
    {"arith.bitcast vector.bitcast", "keeps every bit of its operand"},
    {"arith.select", "gives its second operand where the condition holds, and its third elsewhere"},
    {"arith.constant index.constant index.bool.constant", "gives the value of its attribute"},
    {"index.sizeof", "gives the width of `index` in bits"},
    {"arith.addf arith.subf arith.mulf arith.divf arith.negf",
     "is the floating-point operation, with no liberties but those of its `fastmath` flags"},
    {"arith.remf", "gives the remainder of a division, which has the sign of the dividend"},
    {"arith.minimumf arith.maximumf", "gives NaN if either operand is NaN, and orders -0 below +0"},
    {"arith.minnumf arith.maxnumf", "gives the other operand if one is NaN"},
    {"arith.cmpf", "is false on a NaN if its predicate is ordered, and true if it is unordered"},
    {"math.absi math.absf", "gives the magnitude of its operand"},
    {"math.ctlz", "counts the leading zeros within the width of its type"},
    {"math.cttz", "counts the trailing zeros within the width of its type"},
    {"math.ctpop", "counts the set bits within the width of its type"},
    {"math.ipowi math.fpowi math.powf", "raises its first operand to the power of its second"},
    {"math.copysign", "gives the magnitude of its first operand with the sign of its second"},
    {"math.clampf", "keeps its first operand between the other two"},
    {"math.fma vector.fma", "multiplies its first two operands and adds the third"},
    {"math.ceil", "rounds to a whole number toward positive infinity"},
    {"math.floor", "rounds to a whole number toward negative infinity"},
    {"math.trunc", "rounds to a whole number toward zero"},
    {"math.round", "rounds to the nearest whole number, and a half away from zero"},
    {"math.roundeven", "rounds to the nearest whole number, and a half to the even one"},
    {"math.isnan math.isinf math.isfinite math.isnormal",
     "tells whether its operand is of that class of float"},
    {"math.sqrt math.rsqrt math.cbrt math.exp math.exp2 math.expm1 math.log math.log2 math.log10 "
     "math.log1p math.sin math.cos math.sincos math.tan math.asin math.acos math.atan math.atan2 "
     "math.sinh math.cosh math.tanh math.asinh math.acosh math.atanh math.erf math.erfc",
     "computes that function. The permitted interval comes from Vulkan's precision"},
    {"vector.extract vector.to_elements vector.extract_strided_slice",
     "gives the elements at those positions, unchanged"},
    {"vector.insert vector.insert_strided_slice",
     "replaces the elements at those positions, and keeps the others"},
    {"vector.broadcast vector.from_elements vector.shuffle vector.interleave vector.deinterleave "
     "vector.shape_cast vector.transpose",
     "rearranges elements and changes none"},
    {"vector.reduction vector.multi_reduction",
     "combines the elements, and any accumulator, in the element type"},
    {"vector.outerproduct vector.contract",
     "combines the products of the paired elements with its accumulator"},
    {"vector.step", "counts up from 0"},
    {"memref.load vector.load", "reads what was last stored at those indices"},
    {"memref.store vector.store", "writes the elements at those indices, and no others"},
    {"vector.maskedload vector.gather vector.expandload vector.transfer_read",
     "reads the lanes that are enabled, and fills the others with its fallback"},
    {"vector.maskedstore vector.scatter vector.compressstore vector.transfer_write",
     "writes the lanes that are enabled, and no others"},
    {"memref.atomic_rmw memref.generic_atomic_rmw",
     "updates the one element at those indices, with no other access in between"},
    {"memref.alloc memref.alloca", "gives memory for every element of its type"},
    {"scf.for",
     "runs while its counter is below the bound, and gives its initial values if it never does"},
    {"scf.while",
     "runs until its condition is false, and gives the values passed with that condition"},
    {"scf.if scf.index_switch", "runs one region, and gives what that region yields"},
    {"func.call", "gives what the callee returns for those operands"},
    {"gpu.barrier",
     "waits for the whole workgroup, and makes all earlier accesses to memory visible in it"},
    {"gpu.all_reduce", "gives each thread the combination of the values of its whole workgroup"},
    {"gpu.subgroup_reduce", "combines the values of the lanes of a subgroup, or of each cluster"},
    {"gpu.shuffle gpu.rotate gpu.subgroup_broadcast", "gives the value of the chosen lane"},
};

StringRef pageOf(StringRef dialect) {
  return llvm::StringSwitch<StringRef>(dialect)
      .Case("arith", "ArithOps")
      .Case("func", "Func")
      .Case("gpu", "GPU")
      .Case("index", "IndexOps")
      .Case("math", "MathOps")
      .Case("memref", "MemRef")
      .Case("scf", "SCFDialect")
      .Default("Vector");
}

/// Empty unless each has one value.
std::string listOf(ValueRange values, const reference::UniformValues &known) {
  std::vector<std::string> texts;
  for (Value value : values) {
    Attribute constant = known.lookup(value);
    if (!constant && !matchPattern(value, m_Constant(&constant)))
      return "";
    texts.push_back(llvm::formatv("`{0}`", constant));
  }
  return llvm::join(texts, " and ");
}

} // namespace

StringRef meaningOf(StringRef opName) {
  for (const Meaning &meaning : kMeanings)
    if (llvm::is_contained(llvm::split(meaning.ops, ' '), opName))
      return meaning.text;
  return "";
}

std::string describeRequirement(ModuleOp program, Operation *op) {
  StringRef name = op->getName().getStringRef(), meaning = meaningOf(name);
  if (meaning.empty())
    return "";
  std::string text =
      llvm::formatv("By [its documentation](https://mlir.llvm.org/docs/Dialects/{0}/), `{1}` {2}.",
                    pageOf(op->getName().getDialectNamespace()), name, meaning);
  reference::UniformValues known = reference::findUniformValues(program);
  std::string operands = listOf(op->getOperands(), known),
              results = listOf(op->getResults(), known);
  if (!results.empty())
    text += (operands.empty() ? " Here it" : " For " + operands + " it") + " must give " + results +
            ".";
  return text;
}

} // namespace vksmith::triage
