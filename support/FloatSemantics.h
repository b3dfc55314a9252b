// LLVM's name for a float format of target/ElementType.h.
#pragma once

#include "target/ElementType.h"

#include "llvm/ADT/APFloat.h"

namespace vksmith {

inline const llvm::fltSemantics &semanticsOf(FloatFormat format) {
  using llvm::APFloat;
  for (int i = 0; i <= APFloat::S_MaxSemantics; ++i) {
    const llvm::fltSemantics &each = APFloat::EnumToSemantics(static_cast<APFloat::Semantics>(i));
    if (static_cast<int>(APFloat::semanticsPrecision(each)) == format.precision &&
        APFloat::semanticsMinExponent(each) == format.minExponent() &&
        APFloat::semanticsMaxExponent(each) == format.maxExponent())
      return each;
  }
  llvm_unreachable("LLVM knows every format of the table");
}

} // namespace vksmith
