// One piece of work on a user's file, in a child process that is held to the stated limits.
#pragma once

#include "conformance/input/Input.h"
#include "conformance/toolchain/Options.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace vksmith::process {

/// For a program's own compilation and run. Returns the exit status that `work` gives. Only the
/// compiler and the validator are timed. `name` is for messages.
llvm::Expected<int> runGuarded(const std::string &name, const toolchain::Options &options,
                               llvm::function_ref<int(Progress &)> work);

/// As input::admit, which a damaged file may crash.
llvm::Expected<input::Admitted> admitGuarded(const std::string &name, llvm::StringRef text,
                                             const input::InputOptions &options);

/// For work that gives a text.
llvm::Expected<std::string>
textGuarded(const std::string &name, const toolchain::Options &options,
            llvm::function_ref<llvm::Expected<std::string>(Progress &)> work);

} // namespace vksmith::process
