// Where a program's allocations end. A memref's descriptor does not say, and a kernel that
// reinterprets a view may reach that far.
#pragma once

#include <cstddef>

namespace vksmith::runtime {

/// Replaces any that it overlaps. With no bytes it only forgets the one that starts there.
void noteAllocation(const std::byte *start, size_t bytes);

/// From `address` to the end of the noted allocation that holds it. 0 if none does.
size_t bytesToEndOfAllocation(const std::byte *address);

} // namespace vksmith::runtime
