// Keeps a driver's optimizer from seeing that some operands are constants. The module computes the
// same, so a wrong result that then comes right lies in what the driver does with those constants.
#pragma once

#include "llvm/Support/Error.h"

#include <set>
#include <span>

namespace vksmith::drivers {

/// Instructions are named as spirv-dis does, such as OpFMul, or SMin of GLSL.std.450.
struct Hiding {
  /// Only operands that are a float constant with a zero, of either sign.
  std::set<std::string> zerosIn;
  /// Every operand that is a number or a vector of numbers.
  std::set<std::string> operandsOf;

  bool empty() const { return zerosIn.empty() && operandsOf.empty(); }
  Hiding &operator+=(const Hiding &more);

  friend auto fieldsOf(Hiding &h) { return std::tie(h.zerosIn, h.operandsOf); }
};

/// `spirv` must be valid. The result needs validating.
llvm::Expected<std::vector<uint32_t>> hideOperands(std::span<const uint32_t> spirv,
                                                   const Hiding &hiding);

} // namespace vksmith::drivers
