// The math functions where no device is meant: within a few ULP of the true value, as a C library
// gives them. See docs/refinement.md.
#pragma once

#include "conformance/reference/Refinement.h"
#include "conformance/reference/floats/Floats.h"

#include "llvm/ADT/ArrayRef.h"

namespace vksmith::reference::floats {

/// By op name. Null for an op that IEEE 754 defines exactly, `math.sqrt` aside.
const Function *findLibmFunction(std::string_view opName);

/// What a pass may make of `result`, which an op gave for the float `operands`.
Value approximated(const Value &result, llvm::ArrayRef<Value> operands, const Approximation &bound);

} // namespace vksmith::reference::floats
