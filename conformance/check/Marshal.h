// Between the reference's view of a launch and the runtime's.
#pragma once

#include "conformance/reference/Reference.h"
#include "conformance/toolchain/Compile.h"
#include "runtime/Device.h"

namespace vksmith::check {

/// Points into `launch`, `kernel` and `parameterWords`, which it fills.
llvm::Expected<runtime::Launch> marshal(reference::Launch &launch,
                                        const toolchain::Toolchain &toolchain,
                                        const toolchain::CompiledKernel &kernel,
                                        std::vector<uint32_t> &parameterWords);

reference::Print toReference(const runtime::PrintRecord &record);
runtime::PrintRecord toRuntime(const reference::Print &print);

} // namespace vksmith::check
