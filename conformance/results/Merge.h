// Several result folders in, one out.
#pragma once

#include "conformance/results/Folder.h"

namespace vksmith::results {

/// Writes an ordinary result folder. Missing and repeated shards are the result's problems, and a
/// repeated one counts once. `previous` is an earlier folder to compare with, or empty; those of
/// its findings that are not fixed are carried along as known.
llvm::Expected<Results> merge(llvm::ArrayRef<std::string> folders, const std::string &previous,
                              const std::string &out, llvm::ArrayRef<View> views);

} // namespace vksmith::results
