// Whether the options name passes that can be run, before any program is read.
#pragma once

#include "conformance/toolchain/Options.h"

namespace vksmith::transform {

llvm::Error validate(const toolchain::Options &options);

/// How many cases are worth taking at a time.
size_t batchSizeFor(const toolchain::Options &options);

/// Whether --transform=random may draw it.
bool isCatalogued(llvm::StringRef pass);

} // namespace vksmith::transform
