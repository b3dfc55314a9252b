// Vulkan's precision of the math functions ("Precision and Operation of SPIR-V Instructions"), and
// of the formulas for those that it lacks. Each takes finite f16 or f32, gives no witness, and is
// open where there is no bound, off its domain, and where Inf or NaN can arise.
#pragma once

#include "conformance/reference/floats/Range.h"

namespace vksmith::reference::floats::bounds {

double arcTangentUlps(Format format);

Value exp(const Value &x);
Value exp2(const Value &x);
Value expm1(const Value &x);
Value log(const Value &x);
Value log2(const Value &x);
/// As log(x) times a constant, or as Vulkan's own.
Value log2ByAnyMeans(const Value &x);
Value log10(const Value &x);
Value log1p(const Value &x);
Value rsqrt(const Value &x);
Value sqrt(const Value &x);
Value cbrt(const Value &x);
Value pow(const Value &x, const Value &y);
Value sin(const Value &x);
Value cos(const Value &x);
Value tan(const Value &x);
Value asin(const Value &x);
Value acos(const Value &x);
Value atan(const Value &x);
Value atan2(const Value &y, const Value &x);
Value sinh(const Value &x);
Value cosh(const Value &x);
Value tanh(const Value &x);
Value asinh(const Value &x);
Value acosh(const Value &x);
Value atanh(const Value &x);
Value erf(const Value &x);
Value erfc(const Value &x);

/// "Inherited from": the formula's worst deviation from the truth, on both sides. Takes f64 too.
Value inherited(const Value &formula, const Range &truth);

} // namespace vksmith::reference::floats::bounds
