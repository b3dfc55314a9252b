// Expansions of scalar arithmetic into ops that upstream's patterns lower correctly.
#pragma once

#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {

Expansion expandIndexOp(Operation *op, Emitter &emit);
Expansion expandIntegerOp(Operation *op, Emitter &emit, const Target &target);
Expansion expandFloatOp(Operation *op, Emitter &emit, KernelModule &kernel);
/// Takes f32 and f64.
Expansion expandMathFunction(Operation *op, Emitter &emit);

/// Moves the floats that no SignedZeroInfNanPreserve covers as integers. Arithmetic must be
/// expanded.
void holdFloatsAsWords(KernelModule &kernel);

/// Whether an integer op takes its operands to be signed. False of casts.
bool readsSigned(Operation *op);

/// The same op on other operands, with each result type mapped.
Values rebuild(Operation *op, Emitter &emit, ValueRange operands,
               function_ref<Type(Type)> resultType);

/// base^|exponent| by squaring, for an integer or float base.
Expr raiseToMagnitude(Expr base, Expr exponent);

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

} // namespace vksmith::lowering
