// The floats of 4 to 16 bits in which no shader computes. An op on them is one on f32, between two
// of these conversions.
#pragma once

#include "conformance/reference/floats/Range.h"

namespace vksmith::reference::floats {

/// Of a format with no infinity. Past the largest number it gives NaN, or else that number.
double decodeWithoutInfinity(Format format, uint64_t bits);
uint64_t encodeWithoutInfinity(Format format, double number);

/// To f32, which holds each of their numbers.
Value widenSmall(const Value &value, const Rules &rules);
Value narrowToSmall(const Value &value, Format to, Rounding rounding, const Rules &rules);

} // namespace vksmith::reference::floats
