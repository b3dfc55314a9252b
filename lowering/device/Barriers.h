// A barrier that orders buffers costs a GPU more than one that orders workgroup memory alone.
#pragma once

#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {

/// Until a kernel writes a buffer, its barriers only keep earlier reads of buffers before later
/// writes. One barrier after a loop does that for all those inside it, which this makes lighter.
/// Memory must be lowered already.
void lightenBarriers(KernelModule &kernel);

} // namespace vksmith::lowering
