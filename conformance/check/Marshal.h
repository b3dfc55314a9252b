// Between the reference's view of a launch and the runtime's.
#pragma once

#include "conformance/check/Compiler.h"
#include "conformance/reference/Reference.h"
#include "runtime/Device.h"

namespace vksmith::check {

/// Points into `launch`, `kernel` and `parameterWords`, which it fills.
llvm::Expected<runtime::Launch> marshal(reference::Launch &launch, const CompiledKernel &kernel,
                                        std::vector<uint32_t> &parameterWords);

reference::Print toReference(const runtime::PrintRecord &record);
runtime::PrintRecord toRuntime(const reference::Print &print);

/// For a reference that stopped by itself.
Verdict verdictOf(reference::Outcome::Status status);

llvm::Error toVerdict(const runtime::Error &error);

} // namespace vksmith::check
