// Power series, and the f64 functions built from them: GLSL has none at that width.
#pragma once

#include "lowering/Emitter.h"

namespace vksmith::lowering {

// Each takes f32 or f64, and is good to about the type's precision in the range given.
Expr expm1NearZero(Expr x); ///< |x| <= 0.35
Expr atanhNearZero(Expr x); ///< |x| <= 0.2
Expr sinhNearZero(Expr x);  ///< |x| <= 0.8

// Each takes a finite f64 in its domain.
Expr expDouble(Expr x);  ///< The result must be within twice the exponent range.
Expr exp2Double(Expr x); ///< Likewise.
Expr logDouble(Expr x);
Expr log2Double(Expr x);
/// sin(x + quarterTurns × π/2). Precise up to about 10^6.
Expr sinDouble(Expr x, int quarterTurns);
/// Takes Inf too.
Expr atanDouble(Expr x);
/// erf(x), or if `complement` erfc(x). Takes Inf too.
Expr erfDouble(Expr x, bool complement);

} // namespace vksmith::lowering
