// Drawing and writing the numbers that a case feeds to its kernels.
#pragma once

#include "fuzz/generator/Dice.h"
#include "fuzz/generator/Values.h"

#include <bit>

namespace vksmith::generator {

/// An integer, sign-extended from its width, or the bits of a double that its type holds exactly.
using Number = int64_t;
using Numbers = std::vector<Number>;

inline Number fromDouble(double value) { return std::bit_cast<Number>(value); }
Number wrap(uint64_t bits, ElementType element);
uint64_t unsignedOf(Number number, ElementType element);
Number minimumOf(ElementType element);
Number maximumOf(ElementType element);

/// Boundary values and small ones are as likely as all the others.
Number anyInteger(Dice &dice, ElementType element);
/// A multiple of 1/4 up to 8, or any integer.
Number plainNumber(Dice &dice, ElementType element);
inline constexpr FloatFacts kPlainFacts = {true, 3, -2};
/// From `low` to `high`, often at an end or whole. Never a denormal or -0.
Number floatBetween(Dice &dice, ElementType element, double low, double high);
/// Of either sign, with a magnitude from 2^`low` to 2^`high`.
Number floatOfMagnitude(Dice &dice, ElementType element, int low, int high);
/// NaN, an infinity or a zero, and some plain values to meet them.
Number specialFloat(Dice &dice);
/// The ends of the type's range, denormals included, and special values.
Number extremeFloat(Dice &dice, ElementType element);

std::string literal(Number number, ElementType element);
/// "dense<...>" of `shape`, from numbers in row-major order.
std::string denseLiteral(std::span<const Number> numbers, const Shape &shape, ElementType element);
/// The same, but past 100 numbers in hexadecimal, as MLIR prints them. That parses far sooner.
std::string bufferLiteral(std::span<const Number> numbers, const Shape &shape, ElementType element);

} // namespace vksmith::generator
