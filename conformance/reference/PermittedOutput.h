// What the host code of a program may print, under MLIR's rules alone.
#pragma once

#include "conformance/reference/Refinement.h"

namespace vksmith::reference {

struct PermittedPrint {
  bool isFloat = false;
  /// Poison, or uninitialised memory.
  bool hasNoValue = false;
  /// False if any value will do.
  bool isBounded = false;
  /// Each way that mlir-runner may print it. Empty if there are too many.
  std::vector<std::string> texts = {};
};

/// One for each scalar, in order. None at all if the program did not finish, or if another legal
/// execution might print other things.
std::vector<PermittedPrint> permittedOutputOf(const Behaviour &behaviour);

} // namespace vksmith::reference
