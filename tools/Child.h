// Work that may crash or eat all memory, done in a child process that this one watches.
#pragma once

#include "conformance/check/Progress.h"

#include <functional>

namespace vksmith::tools {

/// For a program's own run. A crash becomes a message, and the exit status is returned.
int runGuarded(const std::string &name, const std::function<llvm::Error(check::Progress &)> &work);

/// For reading the file of this name. Returns what `work` does.
llvm::Expected<std::vector<std::string>>
readGuarded(const std::string &name,
            const std::function<llvm::Expected<std::vector<std::string>>(check::Progress &)> &work);

} // namespace vksmith::tools
