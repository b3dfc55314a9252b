// Types that SPIR-V or LLVM lacks, in terms of those that it has. For kernels and for host code.
#pragma once

#include "lowering/Rewriting.h"

namespace vksmith::lowering {

/// Each becomes the integer with its bits. Ops that compute on them must be scalar.
void emulateSmallFloats(Operation *root);
/// Each becomes the signless integer that is as large in memory, zero-extended. It takes scalars.
void emulateOddIntegers(Operation *root);

/// The dimensions of the vectors become the memref's last, with no padding.
LogicalResult flattenMemRefsOfVectors(Operation *root);
/// Whether LLVM lays the elements of a vector closer together than a memref does.
bool isPackedInVectors(Type element);
/// Whether LLVM would lay out one of them in another way than `flattenMemRefsOfVectors`.
bool hasMemRefOfPaddedVectors(Operation *root);
bool isMemRefOfPaddedVectors(Type type);

/// The same bits as an integer of another signedness, until `emulateOddIntegers`.
Value withSignednessOf(Type type, Value value, Emitter &emit);

// What those have in common.

/// Whether a value under `root` has such a type, or holds elements of one.
bool usesElements(Operation *root, function_ref<bool(Type)> matches);
/// Changes each such scalar type to an integer, in every type and constant. Casts that are left
/// with nothing to do go.
void retypeElements(Operation *root, function_ref<bool(Type)> matches,
                    function_ref<IntegerType(Type)> integerFor);
/// The same update as a memref.generic_atomic_rmw, whose arithmetic can be expanded.
Expansion generalize(memref::AtomicRMWOp op, Emitter &emit);

} // namespace vksmith::lowering
