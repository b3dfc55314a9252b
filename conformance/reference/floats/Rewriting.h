// Arithmetic that a driver may reassociate, distribute, fuse or turn into reciprocals. Results
// have no witness. They are open where Inf or NaN can arise in any order.
#pragma once

#include "conformance/reference/floats/Range.h"

namespace vksmith::reference::floats {

/// Vulkan's bound for x / y, which holds only if `isBoundedDivisor`.
constexpr double kDivisionUlps = 2.5;
bool isBoundedDivisor(const Range &divisor, Format format);

inline bool hasHistory(const Value &value) { return value.history.terms != 0; }
/// A history that covers both of two finite values.
History eitherHistory(const Value &a, const Value &b);
/// The history of a value that was rounded from `source`, by a conversion that may be elided.
History roundedFrom(const Range &source, const Value &value);

Value rewritableSum(const Value &a, const Value &b, bool keepsDenormals);
Value rewritableProduct(const Value &a, const Value &b, bool keepsDenormals);

// These may flush.
Value operator-(const Value &value);
inline Value operator+(const Value &a, const Value &b) { return rewritableSum(a, b, false); }
inline Value operator-(const Value &a, const Value &b) { return a + -b; }
inline Value operator*(const Value &a, const Value &b) { return rewritableProduct(a, b, false); }
Value operator/(const Value &a, const Value &b);

} // namespace vksmith::reference::floats
