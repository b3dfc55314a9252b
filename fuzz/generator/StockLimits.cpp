#include "fuzz/generator/StockLimits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::generator {
namespace {

struct Limit {
  /// Separated by spaces.
  std::string_view ops;
  ElementSet types;
  bool isOnlyIfEmulated = false;
};

constexpr Limit kLimits[] = {
    {"scf.index_switch", kAll},
    {"arith.addi arith.subi arith.muli arith.divsi arith.divui arith.ceildivsi arith.ceildivui "
     "arith.floordivsi arith.remsi arith.remui arith.shli arith.shrsi arith.shrui arith.minsi "
     "arith.minui arith.maxsi arith.maxui arith.addui_extended arith.mulsi_extended "
     "arith.mului_extended arith.index_castui arith.sitofp index.casts index.castu "
     "vector.reduction gpu.subgroup_reduce gpu.shuffle",
     setOf(I1)},
    {"math.exp math.expm1 math.log math.log2 math.log10 math.log1p math.powf math.sin math.cos "
     "math.tan math.asin math.acos math.atan math.sinh math.cosh math.tanh math.asinh math.acosh "
     "math.atanh",
     setOf(F64)},
    {"arith.divui arith.remui arith.ceildivui vector.load vector.store vector.bitcast",
     setOf(I8, I16, F16), true},
    {"math.powf memref.load memref.store memref.alloca gpu.barrier", setOf(F16), true},
};

} // namespace

bool isRejectedByStock(std::string_view op, Element element, const Target &target) {
  bool isNative = target.has(element == I8    ? Feature::Int8
                             : element == I16 ? Feature::Int16
                                              : Feature::Float16);
  return llvm::any_of(kLimits, [&](const Limit &limit) {
    return contains(limit.types, element) && !(limit.isOnlyIfEmulated && isNative) &&
           llvm::is_contained(llvm::split(limit.ops, ' '), llvm::StringRef(op));
  });
}

} // namespace vksmith::generator
