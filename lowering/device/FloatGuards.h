// Float instructions that keep less of MLIR's meaning than their op has, with what restores the
// rest. Ordinary values still go through the instruction, so that drivers stay tested on it.
#pragma once

#include "lowering/Rewriting.h"
#include "target/Target.h"

namespace vksmith::lowering {

/// Whether the module will have SignedZeroInfNanPreserve for this float type's width.
bool hasSpecialsMode(Type type, const Target &target);

/// For a fused multiply-add, a division, and a conversion that may round. Takes native types.
/// Empty for any other op, and where the instruction is enough.
Expansion guardFloatOp(Operation *op, Emitter &emit, const Target &target);

/// Exempts the multiply-adds and divisions of a formula that selects its special cases itself.
void leaveUnguarded(Operation *op);

} // namespace vksmith::lowering
