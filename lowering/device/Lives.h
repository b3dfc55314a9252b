// An allocation becomes one SPIR-V variable, though in a loop it makes new memory each time.
#pragma once

#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {

/// The memrefs that `memref` may be a view or a copy of, one step back. Control flow is scf.if and
/// scf.while.
Values sourcesOf(Value memref);

/// Makes it safe to give each allocating op one variable, or refuses the op. It tells allocations
/// apart with memref.extract_aligned_pointer_as_index, which kernels cannot otherwise hold.
void separateLives(KernelModule &kernel);

} // namespace vksmith::lowering
