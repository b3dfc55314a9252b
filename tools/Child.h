// Work that may crash or eat all memory, done in a child process that this one watches.
#pragma once

#include "conformance/check/Options.h"
#include "conformance/check/Progress.h"

#include <functional>

namespace vksmith::tools {

/// For a program's own compilation and run. A crash becomes a message, and the exit status is
/// returned. Only the compiler and the validator are timed.
int runGuarded(const std::string &name, const check::CheckOptions &options,
               const std::function<llvm::Error(check::Progress &)> &work);

/// For reading the file of this name. Returns what `work` does.
llvm::Expected<std::vector<std::string>>
readGuarded(const std::string &name,
            const std::function<llvm::Expected<std::vector<std::string>>(check::Progress &)> &work);

} // namespace vksmith::tools
