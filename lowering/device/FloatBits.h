// Scalars as 32-bit words, and floats through their bits. None of it needs 64-bit integers
// unless the value is one.
#pragma once

#include "lowering/Emitter.h"

namespace vksmith::lowering {

/// One word, zero-extended, or for a 64-bit type the low word and then the high one.
Exprs toWords(Expr value);
Expr fromWords(ArrayRef<Expr> words, Type type);

// These take f32 and f64. Unlike GLSL's functions, they are exact on zeros, Inf and NaN.
Expr magnitude(Expr x);
Expr signBitIsSet(Expr x);
Expr withSignOf(Expr x, Expr sign);
/// 2^exponent, for an i32 exponent in the type's normal range.
Expr powerOfTwo(Expr exponent, Type type);
/// x × 2^exponent, for an exponent in up to twice the normal range.
Expr scaleByPowerOfTwo(Expr x, Expr exponent);

/// The f32 that an i32 stands for, which holds the bits of the float type `narrow`.
Expr decodeNarrowFloat(Expr bits, Type narrow);
/// Rounds an f32 or f64 in integer arithmetic. Returns the bits of the narrower float in an i32.
Expr roundToBits(Expr x, Type narrow, arith::RoundingMode mode);

} // namespace vksmith::lowering
