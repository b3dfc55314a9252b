// The passes of the SPIRV-Tools that vksmith is linked to.
#pragma once

#include "lowering/forms/Forms.h"

namespace vksmith::forms {

/// `flags` are spirv-opt's. Bindings, specialization constants and strings stay.
llvm::Expected<Words> optimize(llvm::ArrayRef<uint32_t> spirv,
                               const std::vector<std::string> &flags);

} // namespace vksmith::forms
