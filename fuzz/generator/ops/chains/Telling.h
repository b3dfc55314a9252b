// The numbers that folders, rewrites and range analyses single out.
#pragma once

#include "fuzz/generator/Numbers.h"

namespace vksmith::generator {

/// Identities, widths, powers of two and the limits of each type, with their neighbours. A float
/// may be a NaN, an infinity, -0 or a denormal.
Number tellingNumber(Dice &dice, ElementType element);
/// Any number of the type, often a telling one.
Number anyNumber(Dice &dice, ElementType element);
/// `number` itself, a neighbour, or its inverse under some op.
Number relatedNumber(Dice &dice, Number number, ElementType element);

/// `mode` is as arith.truncf names it, or empty. Each NaN becomes the positive quiet one.
Number roundedTo(double value, ElementType element, std::string_view mode = {});
/// What arith.bitcast gives, from a float and to one.
Number bitsOfFloat(double value, ElementType element);
double floatOfBits(Number bits, ElementType element);

} // namespace vksmith::generator
