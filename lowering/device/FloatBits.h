// Scalars as 32-bit words, and floats through their bits. None of it needs 64-bit integers
// unless the value is one.
#pragma once

#include "lowering/Emitter.h"

namespace vksmith::lowering {

/// One word, zero-extended, or for a 64-bit type the low word and then the high one.
Exprs toWords(Expr value);
Expr fromWords(ArrayRef<Expr> words, Type type);

/// The topmost 32 bits. Those of a narrow type are moved up, so that its sign is the word's.
Expr highWord(Expr value);
/// Maps a float's high word to an integer that sorts as the float does, and back.
Expr flipOrder(Expr word);

// These are exact on zeros, Inf and NaN, with or without float controls.
Expr magnitude(Expr x);
Expr signBitIsSet(Expr x);
/// `sign` is any float or integer.
Expr withSignOf(Expr x, Expr sign);
Expr isFiniteByBits(Expr x);
Expr isInfiniteByBits(Expr x);
Expr isNanByBits(Expr x);
/// False if either is NaN. -0 is below +0.
Expr isBelowByBits(Expr a, Expr b);

// These take f32 and f64.
/// 2^exponent, for an i32 exponent in the type's normal range.
Expr powerOfTwo(Expr exponent, Type type);
/// x × 2^exponent, for an exponent in up to twice the normal range.
Expr scaleByPowerOfTwo(Expr x, Expr exponent);

/// The f32 that an i32 stands for, which holds the bits of the float type `narrow`.
Expr decodeNarrowFloat(Expr bits, Type narrow);
/// Rounds an f32 or f64 in integer arithmetic, as APFloat does, and a small float only from f32.
/// Returns the bits of the narrower float in an i32.
Expr roundToBits(Expr x, Type narrow, arith::RoundingMode mode);

} // namespace vksmith::lowering
